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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896144533","number_of_replicas":"0","uuid":"4r20bwtkTHCsZk-Xcz3ueQ","version":{"created":"137267827"}}}}}'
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
    body: '{"create":{"_id":"a"}}

      {"text":"Some text.","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0=","rank":8314517215945369359,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"b"}}

      {"text":"Some text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0=","rank":3147177822622859807,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      {"create":{"_id":"c"}}

      {"text":"Some text.","url":"https://a.example/c","onefold":{"cluster":"8c40219a46b9f81b","order":"m\tc","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImMiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9jIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjUwNTMwNTcyNTUxNTczMzMwMDUsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI4YzQwMjE5YTQ2YjlmODFiIiwiY29yZSI6NTA1MzA1NzI1NTE1NzMzMzAwNX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI4YzQwMjE5YTQ2YjlmODFiIiwidmVyc2lvbiI6bnVsbH0=","rank":5053057255157333005,"site":"a.example","published":null,"url":"https://a.example/c","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '89'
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry","onefold.fingerprint"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a","b","c"]}}]}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":11,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA"],"onefold.entry":["eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0"]},"sort":[3147177822622859807]},{"_index":"onefold-recorded","_seq_no":2,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA"],"onefold.entry":["eyJpZCI6ImMiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9jIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjUwNTMwNTcyNTUxNTczMzMwMDUsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI4YzQwMjE5YTQ2YjlmODFiIiwiY29yZSI6NTA1MzA1NzI1NTE1NzMzMzAwNX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI4YzQwMjE5YTQ2YjlmODFiIiwidmVyc2lvbiI6bnVsbH0"]},"sort":[5053057255157333005]},{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA"],"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0"]},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1921'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"b"}}

      {"text":"changed","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiMDlmMzYwOWRmNmViNTJhZiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0=","rank":3147177822622859807,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"changed"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[b]:
        version conflict, document already exists (current version [1])","index":"onefold-recorded","shard":"0","index_uuid":"4r20bwtkTHCsZk-Xcz3ueQ"}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '247'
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
    body: '{"ids":["b"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"b","_version":1,"_seq_no":1,"_primary_term":1,"found":true,"_source":{"text":"Some
        text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0=","rank":3147177822622859807,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
        text "}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '980'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"b","if_seq_no":1,"if_primary_term":1}}

      {"text":"changed","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiMDlmMzYwOWRmNmViNTJhZiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0=","rank":3147177822622859807,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"changed"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"ids":["c"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_includes=onefold.entry
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"c","_version":1,"_seq_no":2,"_primary_term":1,"found":true,"_source":{"onefold":{"entry":"eyJpZCI6ImMiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9jIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjUwNTMwNTcyNTUxNTczMzMwMDUsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI4YzQwMjE5YTQ2YjlmODFiIiwiY29yZSI6NTA1MzA1NzI1NTE1NzMzMzAwNX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI4YzQwMjE5YTQ2YjlmODFiIiwidmVyc2lvbiI6bnVsbH0="}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '573'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"delete":{"_id":"c"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"delete":{"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '37'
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
    body: '{"update":{"_id":"b","if_seq_no":1,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\tb","group":"g","reason":27,"nature":0,"share":0.5,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlbHNld2hlcmUiLCJjb3JlIjo1LCJyZWFzb24iOjI3LCJzaGFyZSI6MC41fSwib3ZlcnJpZGUiOnsiZ3JvdXAiOiJnIiwic3BsaXRfZnJvbSI6IngiLCJwaW5uZWQiOnRydWV9LCJvcmRlciI6IjAiLCJwcm92aXNpb25hbCI6ImZpcnN0IiwidmVyc2lvbiI6bnVsbH0="}}}

      {"update":{"_id":"c","if_seq_no":2,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\tc","group":"g","reason":27,"nature":0,"share":0.5,"entry":"eyJpZCI6ImMiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9jIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjUwNTMwNTcyNTUxNTczMzMwMDUsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlbHNld2hlcmUiLCJjb3JlIjo1LCJyZWFzb24iOjI3LCJzaGFyZSI6MC41fSwib3ZlcnJpZGUiOnsiZ3JvdXAiOiJnIiwic3BsaXRfZnJvbSI6IngiLCJwaW5uZWQiOnRydWV9LCJvcmRlciI6IjAiLCJwcm92aXNpb25hbCI6ImZpcnN0IiwidmVyc2lvbiI6bnVsbH0="}}}

      {"update":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\ta","group":"g","reason":27,"nature":0,"share":0.5,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlbHNld2hlcmUiLCJjb3JlIjo1LCJyZWFzb24iOjI3LCJzaGFyZSI6MC41fSwib3ZlcnJpZGUiOnsiZ3JvdXAiOiJnIiwic3BsaXRfZnJvbSI6IngiLCJwaW5uZWQiOnRydWV9LCJvcmRlciI6IjAiLCJwcm92aXNpb25hbCI6ImZpcnN0IiwidmVyc2lvbiI6bnVsbH0="}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"update":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[b]:
        version conflict, required seqNo [1], primary term [1]. current document has
        seqNo [3] and primary term [1]","index":"onefold-recorded","shard":"0","index_uuid":"4r20bwtkTHCsZk-Xcz3ueQ"}}},{"update":{"status":404,"error":{"type":"document_missing_exception","reason":"[c]:
        document missing","index":"onefold-recorded","shard":"0","index_uuid":"4r20bwtkTHCsZk-Xcz3ueQ"}}},{"update":{"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '499'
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry","onefold.fingerprint"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"onefold.cluster":["elsewhere"]}}]}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":5,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA"],"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlbHNld2hlcmUiLCJjb3JlIjo1LCJyZWFzb24iOjI3LCJzaGFyZSI6MC41fSwib3ZlcnJpZGUiOnsiZ3JvdXAiOiJnIiwic3BsaXRfZnJvbSI6IngiLCJwaW5uZWQiOnRydWV9LCJvcmRlciI6IjAiLCJwcm92aXNpb25hbCI6ImZpcnN0IiwidmVyc2lvbiI6bnVsbH0"]},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '762'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["a"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_excludes=onefold.text%2Conefold.keys%2Conefold.sentences%2Conefold.packed_keys%2Conefold.segments%2Conefold.fingerprint
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":2,"_seq_no":5,"_primary_term":1,"found":true,"_source":{"text":"Some
        text.","url":"https://a.example/a","onefold":{"next":null,"cluster":"elsewhere","reason":27,"nature":0,"published":null,"canonical":null,"title":"-","url":"https://a.example/a","entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlbHNld2hlcmUiLCJjb3JlIjo1LCJyZWFzb24iOjI3LCJzaGFyZSI6MC41fSwib3ZlcnJpZGUiOnsiZ3JvdXAiOiJnIiwic3BsaXRfZnJvbSI6IngiLCJwaW5uZWQiOnRydWV9LCJvcmRlciI6IjAiLCJwcm92aXNpb25hbCI6ImZpcnN0IiwidmVyc2lvbiI6bnVsbH0=","site":"a.example","extra":null,"rank":8314517215945369359,"share":0.5,"fields":null,"order":"0\ta","group":"g"}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '904'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"update":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjgzMTQ1MTcyMTU5NDUzNjkzNTksImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiJlNmM2MzJiNjFlOTY0ZTFmIiwiY29yZSI6ODMxNDUxNzIxNTk0NTM2OTM1OX0sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiJlNmM2MzJiNjFlOTY0ZTFmIiwidmVyc2lvbiI6bnVsbH0="}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"update":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[a]:
        version conflict, required seqNo [0], primary term [1]. current document has
        seqNo [5] and primary term [1]","index":"onefold-recorded","shard":"0","index_uuid":"4r20bwtkTHCsZk-Xcz3ueQ"}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '291'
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":2,"relation":"eq"},"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '160'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
