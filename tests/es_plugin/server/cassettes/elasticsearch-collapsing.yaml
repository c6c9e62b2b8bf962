interactions:
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded?flat_settings=true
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
    body: '{"settings":{"refresh_interval":"15s"},"mappings":{"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"order":{"type":"keyword","index":false},"long_id":{"type":"binary","doc_values":true},"rank":{"type":"long"},"site":{"type":"keyword"},"domains":{"type":"keyword","doc_values":false},"published":{"type":"date"},"added":{"type":"date"},"changed":{"type":"date"},"demoted":{"type":"boolean"},"text":{"type":"text","analyzer":"whitespace"},"stems":{"type":"text","analyzer":"whitespace","index_options":"freqs"},"headings":{"type":"text","analyzer":"whitespace","norms":false},"written_in":{"type":"keyword"},"columns":{"type":"keyword"},"values":{"type":"keyword"},"points":{"type":"ip","doc_values":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"extra":{"type":"flattened","ignore_above":256,"depth_limit":1000}}}},"_meta":{"onefold":{"format":3,"id":"00000000000000000000000000000000","index":"onefold-recorded"}}}}'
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded?flat_settings=true
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103162199","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.routing.allocation.include._tier_preference":"data_content","index.uuid":"5AWZQ27aRy21gvSO-_rnPA","index.version.created":"8536000"}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded?flat_settings=true
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103162199","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.routing.allocation.include._tier_preference":"data_content","index.uuid":"5AWZQ27aRy21gvSO-_rnPA","index.version.created":"8536000"}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"settings":{"hidden":true,"max_result_window":10000},"mappings":{"dynamic":false,"properties":{"table":{"type":"keyword"},"start":{"type":"long"},"note":{"type":"keyword"}}}}'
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
      - application/json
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
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"00000000000000000000000000000000 lease"}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"create":{"_seq_no":0,"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_mapping?ignore_unavailable=true
  response:
    body:
      string: '{}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"settings":{"refresh_interval":"15s","hidden":true,"max_result_window":10000},"mappings":{"dynamic":false,"properties":{"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"order":{"type":"keyword","index":false},"long_id":{"type":"binary","doc_values":true},"rank":{"type":"long"},"site":{"type":"keyword"},"domains":{"type":"keyword","doc_values":false},"published":{"type":"date"},"added":{"type":"date"},"changed":{"type":"date"},"demoted":{"type":"boolean"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"no_text":{"type":"boolean"},"doubt":{"type":"float"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"segments":{"type":"binary"},"fingerprint":{"type":"binary"}}}},"_meta":{"onefold":{"id":"00000000000000000000000000000000"}}}}'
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
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3?flat_settings=true
  response:
    body:
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{},"mappings":{"dynamic":"false","_meta":{"onefold":{"id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary"},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"no_text":{"type":"boolean"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"url":{"type":"keyword","doc_values":false}}}}},"settings":{"index.creation_date":"1799103162539","index.hidden":"true","index.max_result_window":"10000","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-catalog-03bef3042e0b6ed3","index.refresh_interval":"15s","index.routing.allocation.include._tier_preference":"data_content","index.uuid":"8LLFhfiAR5aOqqww-4XjTw","index.version.created":"8536000"}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 indexes uuids"}]}'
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
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.cluster"],"query":{"exists":{"field":"onefold.added"}},"sort":["onefold.rank"]}'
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
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 indexes uuids"}}

      {"table":"00000000000000000000000000000000 indexes","start":33061667792420864,"note":"00000000000000000000000000000000
      indexes uuids","id":"uuids","text":"5AWZQ27aRy21gvSO-_rnPA 8LLFhfiAR5aOqqww-4XjTw"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":1,"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":0,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":2,"status":200}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 interrupted 136f4cc9d8bf4df79d488cc3fab97a79"}}

      {"table":"00000000000000000000000000000000 interrupted","start":13848582594782051,"note":"00000000000000000000000000000000
      interrupted 136f4cc9d8bf4df79d488cc3fab97a79","id":"136f4cc9d8bf4df79d488cc3fab97a79","text":"[\"p1\",\"p2\",\"p4\",\"p3\"]"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":3,"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"p1"}}

      {"text":"start","url":"https://a.example/p1","onefold":{"text":"start","stems":"start","cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"a\tp1","rank":7360287955506033074,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p2"}}

      {"text":"end","url":"https://a.example/p2","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"c\tp2","rank":8958453584381530584,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p4"}}

      {"text":"end","url":"https://a.example/p4","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"b\tp4","rank":7214180358248209742,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      {"create":{"_id":"p3"}}

      {"text":"end","url":"https://a.example/p3","onefold":{"text":"end","stems":"end","cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"b\tp3","rank":6059075806667562871,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"create":{"_seq_no":0,"status":201}},{"create":{"_seq_no":1,"status":201}},{"create":{"_seq_no":2,"status":201}},{"create":{"_seq_no":3,"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":2,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":4,"status":200}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"p1"}}

      {"onefold":{"cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"a\tp1","rank":7360287955506033074,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","head":true,"entry":"3gAMomlkonAxo3VybLRodHRwczovL2EuZXhhbXBsZS9wMaV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBhZmQ4YmM2MDA3YTIzMTVmpHJhbmvPZiT+5iiF8bKrZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSCp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypWRvdWJ0ywAAAAAAAAAApW9yZGVyoWE=","url":"https://a.example/p1","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p2"}}

      {"onefold":{"cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"c\tp2","rank":8958453584381530584,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonAyo3VybLRodHRwczovL2EuZXhhbXBsZS9wMqV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPfFLSEjHi0dirZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFj","url":"https://a.example/p2","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p4"}}

      {"onefold":{"cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"b\tp4","rank":7214180358248209742,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonA0o3VybLRodHRwczovL2EuZXhhbXBsZS9wNKV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPZB3q0D78HU6rZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi","url":"https://a.example/p4","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      {"index":{"_id":"p3"}}

      {"onefold":{"cluster":"cc49fdcc510be364","cluster_hash":6580579010318872152,"order":"b\tp3","rank":6059075806667562871,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","group":"cc49fdcc510be364","head":false,"doubt":0.25,"entry":"3gAOomlkonAzo3VybLRodHRwczovL2EuZXhhbXBsZS9wM6V0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPVBYpWAOVX3erZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi","url":"https://a.example/p3","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":0,"status":201}},{"index":{"_seq_no":1,"status":201}},{"index":{"_seq_no":2,"status":201}},{"index":{"_seq_no":3,"status":201}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"delete":{"_id":"00000000000000000000000000000000 interrupted 136f4cc9d8bf4df79d488cc3fab97a79"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"delete":{"_seq_no":5,"status":200}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":4,"if_primary_term":1}}

      {"holder":""}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":6,"status":200}}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"profile":{"shards":[{"id":"[KGeWdVXKRe-9KGExs0IPvw][onefold-recorded][0]","node_id":"KGeWdVXKRe-9KGExs0IPvw","shard_id":0,"index":"onefold-recorded","cluster":"(local)","searches":[{"query":[{"type":"MatchNoDocsQuery","description":"MatchNoDocsQuery(\"User
        requested \"match_none\" query.\")","time_in_nanos":942,"breakdown":{"set_min_competitive_score_count":0,"match_count":0,"shallow_advance_count":0,"set_min_competitive_score":0,"next_doc":0,"match":0,"score_count":0,"next_doc_count":0,"compute_max_score_count":0,"compute_max_score":0,"advance":0,"advance_count":0,"score":0,"count_weight_count":0,"build_scorer_count":0,"create_weight":942,"shallow_advance":0,"count_weight":0,"create_weight_count":1,"build_scorer":0}}],"rewrite_time":4177,"collector":[{"name":"QueryPhaseCollector","reason":"search_query_phase","time_in_nanos":7811,"children":[{"name":"PartialHitCountCollector","reason":"search_count","time_in_nanos":1011}]}]}],"aggregations":[]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAMomlkonAxo3VybLRodHRwczovL2EuZXhhbXBsZS9wMaV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBhZmQ4YmM2MDA3YTIzMTVmpHJhbmvPZiT+5iiF8bKrZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSCp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypWRvdWJ0ywAAAAAAAAAApW9yZGVyoWE="]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonAyo3VybLRodHRwczovL2EuZXhhbXBsZS9wMqV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPfFLSEjHi0dirZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFj"]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonA0o3VybLRodHRwczovL2EuZXhhbXBsZS9wNKV0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPZB3q0D78HU6rZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi"]}},{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAOomlkonAzo3VybLRodHRwczovL2EuZXhhbXBsZS9wM6V0aXRsZaCkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVkoKdjcmF3bGVkqjIwMjYtMDMtMDGnY29udGVudLBmNjZkOGNjNWQyNzVmNDE2pHJhbmvPVBYpWAOVX3erZmluZ2VycHJpbnTEAKlwbGFjZW1lbnSEp2NsdXN0ZXKwY2M0OWZkY2M1MTBiZTM2NKRjb3Jlz2Yk/uYohfGypnJlYXNvbhWlc2hhcmXLP+gAAAAAAAClZ3JvdXCwY2M0OWZkY2M1MTBiZTM2NKVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFi"]}}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["title","url","onefold.long_id"],"query":{"bool":{"filter":[{"terms":{"_id":["p1","p2","p4","p3"]}},{"exists":{"field":"onefold.added"}}],"must_not":{"match_none":{}}}},"sort":["_doc"],"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":4,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p1","_score":null,"_source":{"url":"https://a.example/p1"},"sort":[0]},{"_index":"onefold-recorded","_id":"p2","_score":null,"_source":{"url":"https://a.example/p2"},"sort":[1]},{"_index":"onefold-recorded","_id":"p4","_score":null,"_source":{"url":"https://a.example/p4"},"sort":[2]},{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"url":"https://a.example/p3"},"sort":[3]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"onefold-total":{"filter":{"match_all":{}},"aggs":{"onefold-labelled":{"cardinality":{"field":"onefold.cluster_hash","precision_threshold":10000}},"onefold-unlabelled":{"missing":{"field":"onefold.cluster_hash"}}}}},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_","collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":1,"responses":[{"took":1,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.3566749,"hits":[{"_index":"onefold-recorded","_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"],"onefold.rank":[8958453584381530584]}}]},"aggregations":{"onefold-total":{"doc_count":3,"onefold-unlabelled":{"doc_count":0},"onefold-labelled":{"value":1}}},"status":200},{"took":0,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":0,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":0,"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map","missing":""}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-3&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"bool":{"must":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"filter":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}}}},"size":0,"aggs":{"matching":{"filter":{"match_all":{}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"first":{"top_hits":{"stored_fields":"_none_","docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":11,"sort":["onefold.order"]}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-3&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"matching":{"doc_count":3,"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":3,"first":{"hits":{"total":{"value":3,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp3"],"onefold.rank":[6059075806667562871]},"sort":["b\tp3"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp4"],"onefold.rank":[7214180358248209742]},"sort":["b\tp4"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"],"onefold.rank":[8958453584381530584]},"sort":["c\tp2"]}]}}}]}}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"sort":["_doc"],"query":{"bool":{"filter":[{"terms":{"_id":["p2","p3"]}},{"match_all":{}}],"must_not":{"match_none":{}}}},"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":2,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p2","_score":null,"_source":{"text":"end","url":"https://a.example/p2"},"sort":[1]},{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"text":"end","url":"https://a.example/p3"},"sort":[3]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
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
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"end","boost":0.1}}},{"term":{"onefold.stems":{"value":"end","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf66d8cc5d275f416","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf66d8cc5d275f416","boost":2.0}}},{"term":{"onefold.headings":{"value":"end","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_"}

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
      string: '{"took":0,"responses":[{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.3566749,"hits":[{"_index":"onefold-recorded","_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["c\tp2"],"onefold.rank":[8958453584381530584]}},{"_index":"onefold-recorded","_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp4"],"onefold.rank":[7214180358248209742]}},{"_index":"onefold-recorded","_score":0.3566749,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["cc49fdcc510be364"],"onefold.order":["b\tp3"],"onefold.rank":[6059075806667562871]}}]},"status":200},{"took":0,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":0,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"sort":["_doc"],"query":{"bool":{"filter":[{"terms":{"_id":["p2","p4","p3"]}},{"match_all":{}}],"must_not":{"match_none":{}}}},"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"p2","_score":null,"_source":{"text":"end","url":"https://a.example/p2"},"sort":[1]},{"_index":"onefold-recorded","_id":"p4","_score":null,"_source":{"text":"end","url":"https://a.example/p4"},"sort":[2]},{"_index":"onefold-recorded","_id":"p3","_score":null,"_source":{"text":"end","url":"https://a.example/p3"},"sort":[3]}]}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"terms":{"onefold.cluster":["cc49fdcc510be364","cc49fdcc510be364","cc49fdcc510be364"]}},"size":0,"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":3,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map","missing":""}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-3&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}}}'
    headers:
      Transfer-Encoding:
      - chunked
      X-elastic-product:
      - Elasticsearch
      content-type:
      - application/json
    status:
      code: 200
      message: OK
version: 1
