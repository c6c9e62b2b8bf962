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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896145596","number_of_replicas":"0","uuid":"ZZC6BZTdSu6oFKrE-zqBqA","version":{"created":"137267827"}}}}}'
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0,"aggs":{"joined":{"filter":{"range":{"onefold.reason":{"gte":20}}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}}}},"no_text":{"filter":{"terms":{"onefold.nature":[1]}}},"sites":{"terms":{"field":"onefold.site","size":20,"missing":""},"aggs":{"joined":{"filter":{"range":{"onefold.reason":{"gte":20}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":14,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"no_text":{"doc_count":0},"joined":{"doc_count":0,"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}},"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '390'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"aggs":{"marks":{"cardinality":{"field":"ranks"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":0,"successful":0,"skipped":0,"failed":0},"hits":{"max_score":0.0,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '123'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.nature":[1]}},"sort":["onefold.rank","onefold.order"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '124'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"filter":{"range":{"onefold.reason":{"gte":20}}},"must_not":{"terms":{"onefold.reason":[27,24]}}}},"sort":["onefold.share","onefold.order"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '124'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded.onefold/_mapping
  response:
    body:
      string: '{"error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded.onefold]","index":"onefold-recorded.onefold","resource.id":"onefold-recorded.onefold","resource.type":"index_or_alias","index_uuid":"_na_"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded.onefold]","index":"onefold-recorded.onefold","resource.id":"onefold-recorded.onefold","resource.type":"index_or_alias","index_uuid":"_na_"},"status":404}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '473'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 404
      message: Not Found
- request:
    body: '{"settings":{"number_of_shards":1,"hidden":true,"auto_expand_replicas":"0-1"},"mappings":{"dynamic":false,"properties":{"ranks":{"type":"long"},"due":{"type":"date"},"note":{"type":"keyword"}}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-recorded.onefold
  response:
    body:
      string: '{"acknowledged":true,"shards_acknowledged":true,"index":"onefold-recorded.onefold"}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '83'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"ranks":[1750931686289589506],"early":true}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '36'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_refresh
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
    body: '{"create":{"_id":"a"}}

      {"text":"Some text.","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0=","rank":8314517215945369359,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"weak"}}

      {"text":"Some text.","url":"https://b.example/weak","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tweak","group":null,"reason":21,"nature":0,"share":0.5,"entry":"eyJpZCI6IndlYWsiLCJ1cmwiOiJodHRwczovL2IuZXhhbXBsZS93ZWFrIiwidGl0bGUiOiIiLCJzaXRlIjoiYi5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjYzOTUwNjg0ODUzOTkwMzY1MzQsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OSwicmVhc29uIjoyMSwic2hhcmUiOjAuNX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0=","rank":6395068485399036534,"site":"b.example","published":null,"url":"https://b.example/weak","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"strong"}}

      {"text":"Some text.","url":"https://b.example/strong","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tstrong","group":null,"reason":21,"nature":0,"share":0.875,"entry":"eyJpZCI6InN0cm9uZyIsInVybCI6Imh0dHBzOi8vYi5leGFtcGxlL3N0cm9uZyIsInRpdGxlIjoiIiwic2l0ZSI6ImIuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjQ1MWMyN2I1ZWY0ZTAzMzIiLCJyYW5rIjo1NDg3MDQ4MTY1NjQ1Njc3MzM0LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTksInJlYXNvbiI6MjEsInNoYXJlIjowLjg3NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0=","rank":5487048165645677334,"site":"b.example","published":null,"url":"https://b.example/strong","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"merged"}}

      {"text":"Some text.","url":"https://a.example/merged","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tmerged","group":null,"reason":27,"nature":0,"share":0.0,"entry":"eyJpZCI6Im1lcmdlZCIsInVybCI6Imh0dHBzOi8vYS5leGFtcGxlL21lcmdlZCIsInRpdGxlIjoiIiwic2l0ZSI6ImEuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjQ1MWMyN2I1ZWY0ZTAzMzIiLCJyYW5rIjo4ODQ1MjY3NTEzMDM0MTY1NDQ3LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTksInJlYXNvbiI6MjcsInNoYXJlIjowLjB9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":8845267513034165447,"site":"a.example","published":null,"url":"https://a.example/merged","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"wall"}}

      {"text":"Some text.","url":"https://a.example/wall","onefold":{"cluster":"30991e2f06888a05","order":"m\twall","group":null,"reason":0,"nature":1,"share":0.0,"entry":"eyJpZCI6IndhbGwiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS93YWxsIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjE3NTA5MzE2ODYyODk1ODk1MDYsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiIzMDk5MWUyZjA2ODg4YTA1IiwiY29yZSI6MTc1MDkzMTY4NjI4OTU4OTUwNiwibmF0dXJlIjoxfSwib3ZlcnJpZGUiOnt9LCJvcmRlciI6Im0iLCJwcm92aXNpb25hbCI6IjMwOTkxZTJmMDY4ODhhMDUiLCJ2ZXJzaW9uIjpudWxsfQ==","rank":1750931686289589506,"site":"a.example","published":null,"url":"https://a.example/wall","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '141'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"ranks":[1750931686289589506]}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '36'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_refresh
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0,"aggs":{"joined":{"filter":{"range":{"onefold.reason":{"gte":20}}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}}}},"no_text":{"filter":{"terms":{"onefold.nature":[1]}}},"sites":{"terms":{"field":"onefold.site","size":20,"missing":""},"aggs":{"joined":{"filter":{"range":{"onefold.reason":{"gte":20}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":22,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":5,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"no_text":{"doc_count":1},"joined":{"doc_count":3,"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"e6c632b61e964e1f","doc_count":3}]}},"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":3,"joined":{"doc_count":1}},{"key":"b.example","doc_count":2,"joined":{"doc_count":2}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '571'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.site"],"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},"collapse":{"field":"onefold.cluster"},"sort":["onefold.order"],"size":1,"aggs":{"cores":{"filter":{"bool":{"must_not":{"range":{"onefold.reason":{"gte":20}}}}},"aggs":{"sites":{"terms":{"field":"onefold.site","size":20,"missing":"","include":["a.example","b.example"]}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.site":["a.example"],"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]},"aggregations":{"cores":{"doc_count":1,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":1}]}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '415'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"aggs":{"marks":{"cardinality":{"field":"ranks"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":5,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"marks":{"value":1}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '185'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.nature":[1]}},"sort":["onefold.rank","onefold.order"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["eyJpZCI6IndhbGwiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS93YWxsIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjE3NTA5MzE2ODYyODk1ODk1MDYsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiIzMDk5MWUyZjA2ODg4YTA1IiwiY29yZSI6MTc1MDkzMTY4NjI4OTU4OTUwNiwibmF0dXJlIjoxfSwib3ZlcnJpZGUiOnt9LCJvcmRlciI6Im0iLCJwcm92aXNpb25hbCI6IjMwOTkxZTJmMDY4ODhhMDUiLCJ2ZXJzaW9uIjpudWxsfQ"]},"sort":[1750931686289589506,"m\twall"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '692'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["30991e2f06888a05"]}},"sort":["onefold.order"],"collapse":{"field":"onefold.cluster"},"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["eyJpZCI6IndhbGwiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS93YWxsIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjE3NTA5MzE2ODYyODk1ODk1MDYsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiIzMDk5MWUyZjA2ODg4YTA1IiwiY29yZSI6MTc1MDkzMTY4NjI4OTU4OTUwNiwibmF0dXJlIjoxfSwib3ZlcnJpZGUiOnt9LCJvcmRlciI6Im0iLCJwcm92aXNpb25hbCI6IjMwOTkxZTJmMDY4ODhhMDUiLCJ2ZXJzaW9uIjpudWxsfQ"],"onefold.cluster":["30991e2f06888a05"]},"sort":["m\twall"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '711'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"filter":{"range":{"onefold.reason":{"gte":20}}},"must_not":{"terms":{"onefold.reason":[27,24]}}}},"sort":["onefold.share","onefold.order"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":6,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["eyJpZCI6IndlYWsiLCJ1cmwiOiJodHRwczovL2IuZXhhbXBsZS93ZWFrIiwidGl0bGUiOiIiLCJzaXRlIjoiYi5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjYzOTUwNjg0ODUzOTkwMzY1MzQsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OSwicmVhc29uIjoyMSwic2hhcmUiOjAuNX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0"]},"sort":[0.5,"m\tweak"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["eyJpZCI6InN0cm9uZyIsInVybCI6Imh0dHBzOi8vYi5leGFtcGxlL3N0cm9uZyIsInRpdGxlIjoiIiwic2l0ZSI6ImIuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjQ1MWMyN2I1ZWY0ZTAzMzIiLCJyYW5rIjo1NDg3MDQ4MTY1NjQ1Njc3MzM0LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTksInJlYXNvbiI6MjEsInNoYXJlIjowLjg3NX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0"]},"sort":[0.875,"m\tstrong"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1275'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f","e6c632b61e964e1f"]}},"sort":["onefold.order"],"collapse":{"field":"onefold.cluster"},"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0"],"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '685'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
