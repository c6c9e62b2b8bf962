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
    body: '{"settings":{"refresh_interval":"15s","codec":"best_compression"},"mappings":{"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword","index":false},"long_id":{"type":"binary","doc_values":true},"rank":{"type":"long"},"site":{"type":"keyword"},"domains":{"type":"keyword","doc_values":false},"published":{"type":"date"},"added":{"type":"date"},"changed":{"type":"date"},"demoted":{"type":"boolean"},"text":{"type":"text","analyzer":"whitespace"},"stems":{"type":"text","analyzer":"whitespace","index_options":"freqs"},"headings":{"type":"text","analyzer":"whitespace","norms":false},"written_in":{"type":"keyword"},"columns":{"type":"keyword"},"values":{"type":"keyword"},"points":{"type":"ip","doc_values":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"extra":{"type":"flattened","ignore_above":256,"depth_limit":1000}}}},"_meta":{"onefold":{"format":3,"id":"00000000000000000000000000000000","index":"onefold-recorded"}}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"codec":"best_compression","routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1799095050222","number_of_replicas":"1","uuid":"kycXM5GISeicHDc3lIUFww","version":{"created":"8536000"}}}}}'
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
    method: GET
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mapping?ignore_unavailable=true
  response:
    body:
      string: '{}'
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
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"codec":"best_compression","routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1799095050222","number_of_replicas":"1","uuid":"kycXM5GISeicHDc3lIUFww","version":{"created":"8536000"}}}}}'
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
    body: '{"settings":{"hidden":true},"mappings":{"dynamic":false,"properties":{"table":{"type":"keyword"},"start":{"type":"long"},"note":{"type":"keyword"}}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-notes-03bef3042e0b6ed3
  response:
    body:
      string: '{"acknowledged":true,"shards_acknowledged":true,"index":"onefold-notes-03bef3042e0b6ed3"}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '89'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_alias
  response:
    body:
      string: '{"onefold-notes-03bef3042e0b6ed3":{"aliases":{}}}'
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
    body: '{"dynamic":false,"properties":{"table":{"type":"keyword"},"start":{"type":"long"},"note":{"type":"keyword"}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mapping
  response:
    body:
      string: '{"acknowledged":true}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '21'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["00000000000000000000000000000000 lease"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","found":false}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '115'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"00000000000000000000000000000000 lease"}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3
  response:
    body:
      string: '{"error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-catalog-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-catalog-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-catalog-03bef3042e0b6ed3"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-catalog-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-catalog-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-catalog-03bef3042e0b6ed3"},"status":404}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '521'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 404
      message: Not Found
- request:
    body: '{"settings":{"refresh_interval":"15s","max_result_window":10000,"hidden":true},"mappings":{"dynamic":false,"properties":{"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword","index":false},"long_id":{"type":"binary","doc_values":true},"rank":{"type":"long"},"site":{"type":"keyword"},"domains":{"type":"keyword","doc_values":false},"published":{"type":"date"},"added":{"type":"date"},"changed":{"type":"date"},"demoted":{"type":"boolean"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"no_text":{"type":"boolean"},"doubt":{"type":"float"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"segments":{"type":"binary"},"fingerprint":{"type":"binary"}}}},"_meta":{"onefold":{"id":"00000000000000000000000000000000"}}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-catalog-03bef3042e0b6ed3
  response:
    body:
      string: '{"acknowledged":true,"shards_acknowledged":true,"index":"onefold-catalog-03bef3042e0b6ed3"}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '91'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_alias
  response:
    body:
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{}}}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '51'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3
  response:
    body:
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{},"mappings":{"dynamic":"false","_meta":{"onefold":{"id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary"},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"no_text":{"type":"boolean"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"url":{"type":"keyword","doc_values":false}}}}},"settings":{"index":{"routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","hidden":"true","number_of_shards":"1","provided_name":"onefold-catalog-03bef3042e0b6ed3","max_result_window":"10000","creation_date":"1799095051352","number_of_replicas":"1","uuid":"aIef5jKWRB-sjzdes5L8Sg","version":{"created":"8536000"}}}}}'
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
    body: '{"ids":["00000000000000000000000000000000 indexes uuids"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        indexes uuids","found":false}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '123'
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
      string: '{"_shards":{"total":2,"successful":1,"failed":0}}'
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
    body: '{"track_total_hits":false,"size":1000,"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.cluster"],"query":{"exists":{"field":"onefold.added"}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"track_total_hits":false,"size":5000,"_source":["onefold.entry","onefold.fingerprint"],"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 indexes uuids"}}

      {"note":"00000000000000000000000000000000 indexes uuids","id":"uuids","text":"kycXM5GISeicHDc3lIUFww
      aIef5jKWRB-sjzdes5L8Sg","table":"00000000000000000000000000000000 indexes","start":33061667792420864}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":201}}]}'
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
    body: '{"ids":["00000000000000000000000000000000 lease"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":1,"_seq_no":0,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '213'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":0,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"index":{"_id":"00000000000000000000000000000000 interrupted be14ea8f222048fba5dae40daf1c8304"}}

      {"note":"00000000000000000000000000000000 interrupted be14ea8f222048fba5dae40daf1c8304","id":"be14ea8f222048fba5dae40daf1c8304","text":"[\"p1\",\"p2\",\"p4\",\"p3\"]","table":"00000000000000000000000000000000
      interrupted","start":27695809724506424}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":201}}]}'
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
    body: '{"create":{"_id":"p1"}}

      {"text":"start","url":"https://a.example/p1","onefold":{"text":"start","stems":"start","cluster":"cc49fdcc510be364","order":"a\tp1","rank":7360287955506033074,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p2"}}

      {"text":"end","url":"https://a.example/p2","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","order":"c\tp2","rank":8958453584381530584,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p4"}}

      {"text":"end","url":"https://a.example/p4","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","order":"b\tp4","rank":7214180358248209742,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p3"}}

      {"text":"end","url":"https://a.example/p3","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","order":"b\tp3","rank":6059075806667562871,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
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
    body: '{"ids":["00000000000000000000000000000000 lease"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":2,"_seq_no":2,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '213'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":2,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"index":{"_id":"p1"}}

      {"onefold":{"cluster":"cc49fdcc510be364","order":"a\tp1","rank":7360287955506033074,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","head":true,"entry":"3gAMomlkonAxo3VybLRodHRwczovL2EuZXhhbXBsZS9wMaV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBhZmQ4YmM2MDA3YTIzMTVmpHJhbmvPZiT+5iiF8bKrZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSCp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypWRvdWJ0ywAAAAAAAAAApW9yZGVyoWE=","url":"https://a.example/p1","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p2"}}

      {"onefold":{"cluster":"cc49fdcc510be364","order":"c\tp2","rank":8958453584381530584,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonAyo3VybLRodHRwczovL2EuZXhhbXBsZS9wMqV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPfFLSEjHi0dirZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFj","url":"https://a.example/p2","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p4"}}

      {"onefold":{"cluster":"cc49fdcc510be364","order":"b\tp4","rank":7214180358248209742,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonA0o3VybLRodHRwczovL2EuZXhhbXBsZS9wNKV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPZB3q0D78HU6rZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi","url":"https://a.example/p4","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p3"}}

      {"onefold":{"cluster":"cc49fdcc510be364","order":"b\tp3","rank":6059075806667562871,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonAzo3VybLRodHRwczovL2EuZXhhbXBsZS9wM6V0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPVBYpWAOVX3erZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi","url":"https://a.example/p3","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":201}},{"index":{"status":201}},{"index":{"status":201}},{"index":{"status":201}}]}'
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
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_refresh
  response:
    body:
      string: '{"_shards":{"total":2,"successful":1,"failed":0}}'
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
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_refresh
  response:
    body:
      string: '{"_shards":{"total":2,"successful":1,"failed":0}}'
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
    body: '{"delete":{"_id":"00000000000000000000000000000000 interrupted be14ea8f222048fba5dae40daf1c8304"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"delete":{"status":200}}]}'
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
    body: '{"ids":["00000000000000000000000000000000 lease"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":3,"_seq_no":4,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '213'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":4,"if_primary_term":1}}

      {"holder":""}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"query":{"match_none":{}},"size":0,"profile":true}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"profile":{"shards":[{"id":"[TOifUXqbTL2F0_GKhDoBDQ][onefold-recorded][0]","node_id":"TOifUXqbTL2F0_GKhDoBDQ","shard_id":0,"index":"onefold-recorded","cluster":"(local)","searches":[{"query":[{"type":"MatchNoDocsQuery","description":"MatchNoDocsQuery(\"User
        requested \"match_none\" query.\")","time_in_nanos":1022,"breakdown":{"set_min_competitive_score_count":0,"match_count":0,"shallow_advance_count":0,"set_min_competitive_score":0,"next_doc":0,"match":0,"next_doc_count":0,"score_count":0,"compute_max_score_count":0,"compute_max_score":0,"advance":0,"advance_count":0,"score":0,"count_weight_count":0,"build_scorer_count":0,"create_weight":1022,"shallow_advance":0,"count_weight":0,"create_weight_count":1,"build_scorer":0}}],"rewrite_time":6871,"collector":[{"name":"QueryPhaseCollector","reason":"search_query_phase","time_in_nanos":13490,"children":[{"name":"PartialHitCountCollector","reason":"search_count","time_in_nanos":6790}]}]}],"aggregations":[]}]}}'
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
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"size":10}'
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":7,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAMomlkonAxo3VybLRodHRwczovL2EuZXhhbXBsZS9wMaV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBhZmQ4YmM2MDA3YTIzMTVmpHJhbmvPZiT+5iiF8bKrZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSCp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypWRvdWJ0ywAAAAAAAAAApW9yZGVyoWE="]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonAyo3VybLRodHRwczovL2EuZXhhbXBsZS9wMqV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPfFLSEjHi0dirZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFj"]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonA0o3VybLRodHRwczovL2EuZXhhbXBsZS9wNKV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPZB3q0D78HU6rZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi"]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonAzo3VybLRodHRwczovL2EuZXhhbXBsZS9wM6V0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPVBYpWAOVX3erZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi"]}}]}}'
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
    body: '{"track_total_hits":false,"_source":["title","url","onefold.long_id"],"sort":["_doc"],"query":{"bool":{"filter":[{"exists":{"field":"onefold.added"}},{"terms":{"_id":["p1","p2","p4","p3"]}}]}},"size":1000}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p1","_score":null,"_source":{"url":"https://a.example/p1"},"sort":[0]},{"_index":"onefold-recorded","_id":"p2","_score":null,"_source":{"url":"https://a.example/p2"},"sort":[1]},{"_index":"onefold-recorded","_id":"p4","_score":null,"_source":{"url":"https://a.example/p4"},"sort":[2]},{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"url":"https://a.example/p3"},"sort":[3]}]}}'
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
    body: '{"track_total_hits":false,"size":0,"aggs":{"values":{"terms":{"field":"onefold.written_in","size":10000,"missing":""}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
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
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"end":{"term":{"onefold.text":{"value":"end","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":4,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"end":{"doc_count":3}}}}}'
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
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added","onefold.cluster"],"seq_no_primary_term":true,"size":25,"collapse":{"field":"onefold.cluster"}}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"term":{"table":"00000000000000000000000000000000
      queue"}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":6,"responses":[{"took":6,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.3566749,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"],"onefold.rank":[8958453584381530584]}}]},"aggregations":{"clusters":{"value":1}},"status":200},{"took":6,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":6,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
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
    body: '{}

      {"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.cluster"],"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":1,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"collapse":{"field":"onefold.cluster"},"post_filter":{"bool":{"filter":[{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},{"bool":{"filter":[{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}}]}}]}}}

      {}

      {"track_total_hits":false,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"query":{"terms":{"_id":["p2"]}},"size":1,"seq_no_primary_term":true}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":3,"responses":[{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp3"]},"sort":["b\tp3"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}},"status":200},{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p2","_seq_no":1,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p2"}}]},"status":200}]}'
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
    body: '{}

      {"track_total_hits":false,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"query":{"terms":{"_id":["p3"]}},"size":1,"seq_no_primary_term":true}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":0,"responses":[{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p3","_seq_no":3,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p3"}}]},"status":200}]}'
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
    body: '{"track_total_hits":false,"size":0,"aggs":{"values":{"terms":{"field":"onefold.written_in","size":10000,"missing":""}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":4,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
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
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"end":{"term":{"onefold.text":{"value":"end","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":4,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"end":{"doc_count":3}}}}}'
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
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{},"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added","onefold.cluster"],"seq_no_primary_term":true,"size":25}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"term":{"table":"00000000000000000000000000000000
      queue"}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":4,"responses":[{"took":4,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.3566749,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"],"onefold.rank":[8958453584381530584]}},{"_index":"onefold-recorded","_seq_no":2,"_primary_term":1,"_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp4"],"onefold.rank":[7214180358248209742]}},{"_index":"onefold-recorded","_seq_no":3,"_primary_term":1,"_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp3"],"onefold.rank":[6059075806667562871]}}]},"status":200},{"took":4,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":4,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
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
    body: '{}

      {"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.cluster"],"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":3,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"post_filter":{"terms":{"_id":["p2","p4","p3"]}}}

      {}

      {"track_total_hits":false,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"query":{"terms":{"_id":["p4"]}},"size":1,"seq_no_primary_term":true}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":0,"responses":[{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp3"]},"sort":["b\tp3"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp4"]},"sort":["b\tp4"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"]},"sort":["c\tp2"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}},"status":200},{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p4","_seq_no":2,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p4"}}]},"status":200}]}'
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
