interactions:
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded]","resource.type":"index_or_alias","resource.id":"onefold-recorded","index_uuid":"_na_","index":"onefold-recorded"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-recorded]","resource.type":"index_or_alias","resource.id":"onefold-recorded","index_uuid":"_na_","index":"onefold-recorded"},"status":404}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '425'
      content-type:
      - application/json
    status:
      code: 404
      message: Not Found
- request:
    body: '{"settings":{"number_of_shards":1,"refresh_interval":"15s","auto_expand_replicas":"0-1"},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword"},"site":{"type":"keyword"},"published":{"type":"date"},"title":{"type":"text","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"rank":{"type":"long"},"reason":{"type":"byte"},"nature":{"type":"byte"},"share":{"type":"float"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"segments":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"extra":{"type":"flattened","ignore_above":256,"depth_limit":1000}}}}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"acknowledged":true,"shards_acknowledged":true,"index":"onefold-recorded"}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '75'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896117054","number_of_replicas":"0","uuid":"Lj4bulaxRzGJ-_aV_vCQjQ","version":{"created":"8536000"}}}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"a"}}

      {"text":"old","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiMGYzY2EwN2E4Y2M4YmY0MCIsInJhbmsiOjEwLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":10,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AQAAAAAA","packed_keys":"AQAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"old"}}

      {"create":{"_id":"b"}}

      {"text":"Some text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImIiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9iIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjIwLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiNTc1YTBiMWM0NGQ4ODQzZiIsImNvcmUiOjMxNDcxNzc4MjI2MjI4NTk4MDd9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiNTc1YTBiMWM0NGQ4ODQzZiIsInZlcnNpb24iOm51bGx9","rank":20,"site":"a.example","published":null,"url":"https://a.example/b","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AQAAAAAA
      AgAAAAAA","packed_keys":"AQAAAAAAAgAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '49'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"c"}}

      {"text":"Some text.","url":"https://a.example/c","onefold":{"cluster":"8c40219a46b9f81b","order":"m\tc","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImMiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9jIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNDUxYzI3YjVlZjRlMDMzMiIsInJhbmsiOjMwLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiOGM0MDIxOWE0NmI5ZjgxYiIsImNvcmUiOjUwNTMwNTcyNTUxNTczMzMwMDV9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiOGM0MDIxOWE0NmI5ZjgxYiIsInZlcnNpb24iOm51bGx9","rank":30,"site":"a.example","published":null,"url":"https://a.example/c","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AQAAAAAA","packed_keys":"AQAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"some
      text "}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '49'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry","onefold.fingerprint"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a"]}}]}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA=="],"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiMGYzY2EwN2E4Y2M4YmY0MCIsInJhbmsiOjEwLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9"]},"sort":[10]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"a"}}

      {"text":"new","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNGRiNzMwODhhY2U2MzFiOCIsInJhbmsiOjExLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":11,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AgAAAAAA","packed_keys":"AgAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"new"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[a]:
        version conflict, document already exists (current version [1])","index_uuid":"Lj4bulaxRzGJ-_aV_vCQjQ","shard":"0","index":"onefold-recorded"}}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '49'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["a"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":1,"_seq_no":0,"_primary_term":1,"found":true,"_source":{"text":"old","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiMGYzY2EwN2E4Y2M4YmY0MCIsInJhbmsiOjEwLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":10,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AQAAAAAA","packed_keys":"AQAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"old"}}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '937'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"text":"new","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNGRiNzMwODhhY2U2MzFiOCIsInJhbmsiOjExLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":11,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":"AgAAAAAA","packed_keys":"AgAAAAAA","segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"-","text":"new"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":200}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '49'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry","onefold.fingerprint"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a"]}}]}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":3,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA=="],"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNGRiNzMwODhhY2U2MzFiOCIsInJhbmsiOjExLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9"]},"sort":[11]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      string: '{"took":2,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":null,"hits":[]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":2,"_seq_no":3,"_primary_term":1,"found":true,"_source":{"text":"new","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiIiLCJzaXRlIjoiYS5leGFtcGxlIiwicHVibGlzaGVkIjoiIiwiY3Jhd2xlZCI6IjIwMjYtMDMtMDEiLCJjb250ZW50IjoiNGRiNzMwODhhY2U2MzFiOCIsInJhbmsiOjExLCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":11,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"title":"-"}}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '823'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.packed_keys"],"sort":["onefold.rank"],"size":80,"query":{"terms":{"onefold.keys":["AQAAAAAA","AgAAAAAA"]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AgAAAAAA"]},"sort":[11]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AQAAAAAAAgAAAAAA"]},"sort":[20]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AQAAAAAA"]},"sort":[30]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
version: 1
