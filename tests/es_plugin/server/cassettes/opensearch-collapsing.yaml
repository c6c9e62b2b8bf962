interactions:
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded]","index":"onefold-recorded","resource.id":"onefold-recorded","resource.type":"index_or_alias","index_uuid":"_na_"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded]","index":"onefold-recorded","resource.id":"onefold-recorded","resource.type":"index_or_alias","index_uuid":"_na_"},"status":404}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '425'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 404
      message: Not Found
- request:
    body: '{"settings":{"number_of_shards":1,"refresh_interval":"15s","auto_expand_replicas":"0-1"},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword"},"site":{"type":"keyword"},"published":{"type":"date"},"title":{"type":"text","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"rank":{"type":"long"},"reason":{"type":"byte"},"nature":{"type":"byte"},"share":{"type":"float"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"segments":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false}}}}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"acknowledged":true,"shards_acknowledged":true,"index":"onefold-recorded"}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '75'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896145395","number_of_replicas":"0","uuid":"r-upqEKNQPGI9aF_kyzyjw","version":{"created":"137267827"}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1356'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"p1"}}

      {"text":"start","url":"https://a.example/p1","onefold":{"cluster":"cc49fdcc510be364","order":"a\tp1","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6InAxIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDEiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJhZmQ4YmM2MDA3YTIzMTVmIiwicmFuayI6NzM2MDI4Nzk1NTUwNjAzMzA3NCwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0fSwib3ZlcnJpZGUiOnt9LCJvcmRlciI6ImEiLCJwcm92aXNpb25hbCI6ImNjNDlmZGNjNTEwYmUzNjQiLCJ2ZXJzaW9uIjpudWxsfQ==","rank":7360287955506033074,"site":"a.example","published":null,"url":"https://a.example/p1","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"start"}}

      {"create":{"_id":"p2"}}

      {"text":"end","url":"https://a.example/p2","onefold":{"cluster":"cc49fdcc510be364","order":"c\tp2","group":null,"reason":21,"nature":0,"share":0.75,"entry":"eyJpZCI6InAyIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDIiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6ODk1ODQ1MzU4NDM4MTUzMDU4NCwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJjIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","rank":8958453584381530584,"site":"a.example","published":null,"url":"https://a.example/p2","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"end"}}

      {"create":{"_id":"p4"}}

      {"text":"end","url":"https://a.example/p4","onefold":{"cluster":"cc49fdcc510be364","order":"b\tp4","group":null,"reason":21,"nature":0,"share":0.75,"entry":"eyJpZCI6InA0IiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDQiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NzIxNDE4MDM1ODI0ODIwOTc0MiwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","rank":7214180358248209742,"site":"a.example","published":null,"url":"https://a.example/p4","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"end"}}

      {"create":{"_id":"p3"}}

      {"text":"end","url":"https://a.example/p3","onefold":{"cluster":"cc49fdcc510be364","order":"b\tp3","group":null,"reason":21,"nature":0,"share":0.75,"entry":"eyJpZCI6InAzIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDMiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NjA1OTA3NTgwNjY2NzU2Mjg3MSwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","rank":6059075806667562871,"site":"a.example","published":null,"url":"https://a.example/p3","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"end"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '115'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_refresh
  response:
    body:
      string: '{"_shards":{"total":1,"successful":1,"failed":0}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '49'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"should":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"end","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"end","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},{"bool":{"must":[{"multi_match":{"query":"end","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}}],"must_not":[],"filter":[{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}]}}]}},"post_filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"size":110,"aggs":{"shown":{"filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}}},"loose":{"filter":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}}},"collapse":{"field":"onefold.cluster"}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-3&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":16,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":0.16212496,"hits":[{"_index":"onefold-recorded","_score":0.16212496,"fields":{"onefold.entry":["eyJpZCI6InAyIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDIiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6ODk1ODQ1MzU4NDM4MTUzMDU4NCwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJjIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0"],"onefold.cluster":["cc49fdcc510be364"]}}]},"aggregations":{"shown":{"doc_count":3,"clusters":{"value":1}},"loose":{"doc_count":0}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '806'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keys","onefold.sentences","onefold.packed_keys","onefold.segments","onefold.fingerprint"]},"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":1,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"collapse":{"field":"onefold.cluster"},"post_filter":{"bool":{"filter":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"end","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"end","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"text":"end","url":"https://a.example/p3","onefold":{"next":null,"cluster":"cc49fdcc510be364","reason":21,"nature":0,"published":null,"canonical":null,"title":"-","url":"https://a.example/p3","entry":"eyJpZCI6InAzIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDMiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NjA1OTA3NTgwNjY2NzU2Mjg3MSwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","site":"a.example","extra":null,"rank":6059075806667562871,"share":0.75,"fields":null,"order":"b\tp3","group":null}},"fields":{"onefold.cluster":["cc49fdcc510be364"]},"sort":["b\tp3"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1295'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"should":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"end","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"end","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},{"bool":{"must":[{"multi_match":{"query":"end","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}}],"must_not":[],"filter":[{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}]}}]}},"post_filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"size":10,"aggs":{"shown":{"filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"aggs":{}},"loose":{"filter":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-3&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":6,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":0.16212496,"hits":[{"_index":"onefold-recorded","_score":0.16212496,"fields":{"onefold.entry":["eyJpZCI6InAyIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDIiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6ODk1ODQ1MzU4NDM4MTUzMDU4NCwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJjIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0"]}},{"_index":"onefold-recorded","_score":0.16212496,"fields":{"onefold.entry":["eyJpZCI6InA0IiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDQiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NzIxNDE4MDM1ODI0ODIwOTc0MiwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0"]}},{"_index":"onefold-recorded","_score":0.16212496,"fields":{"onefold.entry":["eyJpZCI6InAzIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDMiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NjA1OTA3NTgwNjY2NzU2Mjg3MSwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0"]}}]},"aggregations":{"shown":{"doc_count":3},"loose":{"doc_count":0}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1841'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keys","onefold.sentences","onefold.packed_keys","onefold.segments","onefold.fingerprint"]},"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":3,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"post_filter":{"terms":{"_id":["p2","p4","p3"]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"text":"end","url":"https://a.example/p3","onefold":{"next":null,"cluster":"cc49fdcc510be364","reason":21,"nature":0,"published":null,"canonical":null,"title":"-","url":"https://a.example/p3","entry":"eyJpZCI6InAzIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDMiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NjA1OTA3NTgwNjY2NzU2Mjg3MSwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","site":"a.example","extra":null,"rank":6059075806667562871,"share":0.75,"fields":null,"order":"b\tp3","group":null}},"sort":["b\tp3"]},{"_index":"onefold-recorded","_id":"p4","_score":null,"_source":{"text":"end","url":"https://a.example/p4","onefold":{"next":null,"cluster":"cc49fdcc510be364","reason":21,"nature":0,"published":null,"canonical":null,"title":"-","url":"https://a.example/p4","entry":"eyJpZCI6InA0IiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDQiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6NzIxNDE4MDM1ODI0ODIwOTc0MiwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJiIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","site":"a.example","extra":null,"rank":7214180358248209742,"share":0.75,"fields":null,"order":"b\tp4","group":null}},"sort":["b\tp4"]},{"_index":"onefold-recorded","_id":"p2","_score":null,"_source":{"text":"end","url":"https://a.example/p2","onefold":{"next":null,"cluster":"cc49fdcc510be364","reason":21,"nature":0,"published":null,"canonical":null,"title":"-","url":"https://a.example/p2","entry":"eyJpZCI6InAyIiwidXJsIjoiaHR0cHM6Ly9hLmV4YW1wbGUvcDIiLCJ0aXRsZSI6IiIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIiLCJjcmF3bGVkIjoiMjAyNi0wMy0wMSIsImNvbnRlbnQiOiJmNjZkOGNjNWQyNzVmNDE2IiwicmFuayI6ODk1ODQ1MzU4NDM4MTUzMDU4NCwiZmluZ2VycHJpbnQiOiIiLCJwbGFjZW1lbnQiOnsiY2x1c3RlciI6ImNjNDlmZGNjNTEwYmUzNjQiLCJjb3JlIjo3MzYwMjg3OTU1NTA2MDMzMDc0LCJyZWFzb24iOjIxLCJzaGFyZSI6MC43NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJjIiwicHJvdmlzaW9uYWwiOiJjYzQ5ZmRjYzUxMGJlMzY0IiwidmVyc2lvbiI6bnVsbH0=","site":"a.example","extra":null,"rank":8958453584381530584,"share":0.75,"fields":null,"order":"c\tp2","group":null}},"sort":["c\tp2"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '2987'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
