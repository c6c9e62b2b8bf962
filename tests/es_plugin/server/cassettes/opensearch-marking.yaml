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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896144808","number_of_replicas":"0","uuid":"1iiZxEbbSfeRDHqh9r-UOA","version":{"created":"137267827"}}}}}'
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

      {"ranks":[1,2,3,4],"early":true}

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

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"ranks":[1,2,3,4]}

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
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"sort":[{"ranks":"asc"}],"size":65,"seq_no_primary_term":true}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded.onefold","_id":"00000000000000000000000000000000","_seq_no":1,"_primary_term":1,"_score":null,"_source":{"ranks":[1,2,3,4]},"sort":[1]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '287'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000001"}}

      {"ranks":[2,5],"early":true}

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
    body: '{"create":{"_id":"b"}}

      {"text":"Some text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMxNDcxNzc4MjI2MjI4NTk4MDcsImZpbmdlcnByaW50IjoiIiwicGxhY2VtZW50Ijp7ImNsdXN0ZXIiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwiY29yZSI6MzE0NzE3NzgyMjYyMjg1OTgwN30sIm92ZXJyaWRlIjp7fSwib3JkZXIiOiJtIiwicHJvdmlzaW9uYWwiOiI1NzVhMGIxYzQ0ZDg4NDNmIiwidmVyc2lvbiI6bnVsbH0=","rank":3147177822622859807,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000001"}}

      {"ranks":[2,5]}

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
    body: '{"index":{"_id":"00000000000000000000000000000002"}}

      {"ranks":[3]}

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
    body: '{"delete":{"_id":"00000000000000000000000000000000","if_seq_no":1,"if_primary_term":1}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"sort":[{"ranks":"asc"}],"size":65,"seq_no_primary_term":true}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded.onefold","_id":"00000000000000000000000000000001","_seq_no":3,"_primary_term":1,"_score":null,"_source":{"ranks":[2,5]},"sort":[2]},{"_index":"onefold-recorded.onefold","_id":"00000000000000000000000000000002","_seq_no":4,"_primary_term":1,"_score":null,"_source":{"ranks":[3]},"sort":[3]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '441'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"delete":{"_id":"00000000000000000000000000000001","if_seq_no":3,"if_primary_term":1}}

      {"delete":{"_id":"00000000000000000000000000000002","if_seq_no":4,"if_primary_term":1}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"delete":{"status":200}},{"delete":{"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '63'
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
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"sort":[{"ranks":"asc"}],"size":65,"seq_no_primary_term":true}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded.onefold/_search?allow_partial_search_results=false&ignore_unavailable=true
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
version: 1
