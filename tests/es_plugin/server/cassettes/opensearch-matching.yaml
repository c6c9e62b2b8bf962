interactions:
- request:
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded?flat_settings=true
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
    body: '{"settings":{"refresh_interval":"15s"},"mappings":{"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"order":{"type":"keyword","index":false},"long_id":{"type":"binary","doc_values":true},"rank":{"type":"long"},"site":{"type":"keyword"},"domains":{"type":"keyword","doc_values":false},"published":{"type":"date"},"added":{"type":"date"},"changed":{"type":"date"},"demoted":{"type":"boolean"},"text":{"type":"text","analyzer":"whitespace"},"stems":{"type":"text","analyzer":"whitespace","index_options":"freqs"},"headings":{"type":"text","analyzer":"whitespace","norms":false},"written_in":{"type":"keyword"},"columns":{"type":"keyword"},"values":{"type":"keyword"},"points":{"type":"ip","doc_values":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"extra":{"type":"object","enabled":false}}}},"_meta":{"onefold":{"format":3,"id":"00000000000000000000000000000000","index":"onefold-recorded"}}}}'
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
    uri: http://server/onefold-recorded?flat_settings=true
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103164988","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"QEqnkuWCTWCun1tUws74uA","index.version.created":"137267827"}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1404'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '2'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103164988","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"QEqnkuWCTWCun1tUws74uA","index.version.created":"137267827"}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1404'
      content-type:
      - application/json; charset=UTF-8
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
    method: GET
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_alias
  response:
    body:
      string: '{"onefold-notes-03bef3042e0b6ed3":{"aliases":{}}}'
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
    body: '{"dynamic":false,"properties":{"table":{"type":"keyword"},"start":{"type":"long"},"note":{"type":"keyword"}}}'
    headers: {}
    method: PUT
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mapping
  response:
    body:
      string: '{"acknowledged":true}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '21'
      content-type:
      - application/json; charset=UTF-8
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
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_mapping?ignore_unavailable=true
  response:
    body:
      string: '{}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '2'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '91'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '51'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{},"mappings":{"dynamic":"false","_meta":{"onefold":{"id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary"},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"no_text":{"type":"boolean"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"url":{"type":"keyword","doc_values":false}}}}},"settings":{"index.creation_date":"1799103165126","index.hidden":"true","index.max_result_window":"10000","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-catalog-03bef3042e0b6ed3","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"aVhCWFheQiS3Tg3mYDdRPg","index.version.created":"137267827"}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1432'
      content-type:
      - application/json; charset=UTF-8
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
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_refresh
  response:
    body:
      string: '{"_shards":{"total":2,"successful":1,"failed":0}}'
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.order","onefold.long_id","onefold.cluster"],"query":{"exists":{"field":"onefold.added"}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"track_total_hits":false,"size":5000,"_source":["onefold.entry","onefold.fingerprint"],"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 indexes uuids"}}

      {"table":"00000000000000000000000000000000 indexes","start":33061667792420864,"note":"00000000000000000000000000000000
      indexes uuids","id":"uuids","text":"QEqnkuWCTWCun1tUws74uA aVhCWFheQiS3Tg3mYDdRPg"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":1,"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '213'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 interrupted b5a5db39e7734f3bbbb0448466efd68b"}}

      {"table":"00000000000000000000000000000000 interrupted","start":27643239341515315,"note":"00000000000000000000000000000000
      interrupted b5a5db39e7734f3bbbb0448466efd68b","id":"b5a5db39e7734f3bbbb0448466efd68b","text":"[\"a\"]"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":3,"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"a"}}

      {"text":"strike begins","title":"Harbour","url":"https://a.example/a","onefold":{"text":"harbour
      0gap0 harbour 0gap0 strike begins","stems":"harbour harbour strike begin","headings":"harbour
      0gap0 0t4525043ccc4dc55e","sentences":"JMvSFz5S","cluster":"e6c632b61e964e1f","cluster_hash":151943159401225684,"order":"m\ta","rank":8314517215945369359,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"create":{"_seq_no":0,"status":201}}]}'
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
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":2,"_seq_no":2,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '213'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"a"}}

      {"onefold":{"cluster":"e6c632b61e964e1f","cluster_hash":151943159401225684,"order":"m\ta","rank":8314517215945369359,"site":"a.example","domains":["a.example","example"],"added":"2026-03-01","changed":"2026-03-01","head":true,"entry":"3gAMomlkoWGjdXJss2h0dHBzOi8vYS5leGFtcGxlL2GldGl0bGWnSGFyYm91cqRzaXRlqWEuZXhhbXBsZalwdWJsaXNoZWSgp2NyYXdsZWSqMjAyNi0wMy0wMadjb250ZW50sDc3MTM2ZWZlYzUxNmY4NDCkcmFua89zYxlbD0snD6tmaW5nZXJwcmludMQAqXBsYWNlbWVudIKnY2x1c3RlcrBlNmM2MzJiNjFlOTY0ZTFmpGNvcmXPc2MZWw9LJw+lZG91YnTLAAAAAAAAAAClb3JkZXKhbQ==","url":"https://a.example/a","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":0,"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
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
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_refresh
  response:
    body:
      string: '{"_shards":{"total":2,"successful":1,"failed":0}}'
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
    body: '{"delete":{"_id":"00000000000000000000000000000000 interrupted b5a5db39e7734f3bbbb0448466efd68b"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"delete":{"_seq_no":5,"status":200}}]}'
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
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":3,"_seq_no":4,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '213'
      content-type:
      - application/json; charset=UTF-8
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
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '48'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"took":11,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"profile":{"shards":[{"id":"[uFMZVhB6QP24wpCho484nQ][onefold-recorded][0]","inbound_network_time_in_millis":0,"outbound_network_time_in_millis":0,"searches":[{"query":[{"type":"MatchNoDocsQuery","description":"MatchNoDocsQuery(\"User
        requested \"match_none\" query.\")","time_in_nanos":27030,"breakdown":{"advance":0,"advance_count":0,"build_scorer":0,"build_scorer_count":0,"compute_max_score":0,"compute_max_score_count":0,"create_weight":27030,"create_weight_count":1,"match":0,"match_count":0,"next_doc":0,"next_doc_count":0,"score":0,"score_count":0,"set_min_competitive_score":0,"set_min_competitive_score_count":0,"shallow_advance":0,"shallow_advance_count":0}}],"rewrite_time":13800,"collector":[{"name":"EarlyTerminatingCollector","reason":"search_count","time_in_nanos":15363}]}],"aggregations":[],"fetch":[]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '947'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"took":6,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-catalog-03bef3042e0b6ed3","_score":1.0,"fields":{"onefold.entry":["3gAMomlkoWGjdXJss2h0dHBzOi8vYS5leGFtcGxlL2GldGl0bGWnSGFyYm91cqRzaXRlqWEuZXhhbXBsZalwdWJsaXNoZWSgp2NyYXdsZWSqMjAyNi0wMy0wMadjb250ZW50sDc3MTM2ZWZlYzUxNmY4NDCkcmFua89zYxlbD0snD6tmaW5nZXJwcmludMQAqXBsYWNlbWVudIKnY2x1c3RlcrBlNmM2MzJiNjFlOTY0ZTFmpGNvcmXPc2MZWw9LJw+lZG91YnTLAAAAAAAAAAClb3JkZXKhbQ"]}}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '503'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["title","url","onefold.long_id"],"query":{"bool":{"filter":[{"terms":{"_id":["a"]}},{"exists":{"field":"onefold.added"}}],"must_not":{"match_none":{}}}},"sort":["_doc"],"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"a","_score":null,"_source":{"title":"Harbour","url":"https://a.example/a"},"sort":[0]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '282'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"took":36,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":1}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '270'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"harbourstrike":{"term":{"onefold.text":{"value":"harbourstrike","boost":1.0}}},"harbour":{"term":{"onefold.text":{"value":"harbour","boost":1.0}}},"strike":{"term":{"onefold.text":{"value":"strike","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"harbour":{"doc_count":1},"harbourstrike":{"doc_count":0},"strike":{"doc_count":1}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '307'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"size":0,"query":{"match_none":{}},"suggest":{"harbour":{"text":"harbour","term":{"field":"onefold.text","size":10,"prefix_length":0,"min_word_length":3,"suggest_mode":"always"}},"strike":{"text":"strike","term":{"field":"onefold.text","size":10,"prefix_length":0,"min_word_length":3,"suggest_mode":"always"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":34,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"suggest":{"harbour":[{"text":"harbour","offset":0,"length":7,"options":[]}],"strike":[{"text":"strike","offset":0,"length":6,"options":[]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '267'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"bour":{"term":{"onefold.text":{"value":"bour","boost":1.0}}},"ha":{"term":{"onefold.text":{"value":"ha","boost":1.0}}},"har":{"term":{"onefold.text":{"value":"har","boost":1.0}}},"harb":{"term":{"onefold.text":{"value":"harb","boost":1.0}}},"harbo":{"term":{"onefold.text":{"value":"harbo","boost":1.0}}},"ike":{"term":{"onefold.text":{"value":"ike","boost":1.0}}},"ke":{"term":{"onefold.text":{"value":"ke","boost":1.0}}},"our":{"term":{"onefold.text":{"value":"our","boost":1.0}}},"rbour":{"term":{"onefold.text":{"value":"rbour","boost":1.0}}},"rike":{"term":{"onefold.text":{"value":"rike","boost":1.0}}},"st":{"term":{"onefold.text":{"value":"st","boost":1.0}}},"str":{"term":{"onefold.text":{"value":"str","boost":1.0}}},"stri":{"term":{"onefold.text":{"value":"stri","boost":1.0}}},"ur":{"term":{"onefold.text":{"value":"ur","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"bour":{"doc_count":0},"ha":{"doc_count":0},"har":{"doc_count":0},"harb":{"doc_count":0},"harbo":{"doc_count":0},"ike":{"doc_count":0},"ke":{"doc_count":0},"our":{"doc_count":0},"rbour":{"doc_count":0},"rike":{"doc_count":0},"st":{"doc_count":0},"str":{"doc_count":0},"stri":{"doc_count":0},"ur":{"doc_count":0}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '536'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-14","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"harbour","boost":0.1}}},{"term":{"onefold.stems":{"value":"harbour","boost":0.9}}}]}},{"bool":{"should":[{"term":{"onefold.text":{"value":"strike","boost":0.1}}},{"term":{"onefold.stems":{"value":"strike","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0t2fe8643a275327ef","boost":100.0}}},{"term":{"onefold.headings":{"value":"0h2fe8643a275327ef","boost":4.0}}},{"match_phrase":{"onefold.text":{"query":"harbour
      strike","boost":1.0}}},{"term":{"onefold.headings":{"value":"harbour","boost":0.1}}},{"term":{"onefold.headings":{"value":"strike","boost":0.1}}},{"match_phrase":{"onefold.headings":{"query":"harbour
      strike","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"onefold-total":{"filter":{"match_all":{}},"aggs":{"onefold-labelled":{"cardinality":{"field":"onefold.cluster_hash","precision_threshold":10000}},"onefold-unlabelled":{"missing":{"field":"onefold.cluster_hash"}}}}},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_","collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":53,"responses":[{"took":52,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":0.328546,"hits":[{"_index":"onefold-recorded","_score":0.328546,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["e6c632b61e964e1f"],"onefold.order":["m\ta"],"onefold.rank":[8314517215945369359]}}]},"aggregations":{"onefold-total":{"doc_count":1,"onefold-labelled":{"value":1},"onefold-unlabelled":{"doc_count":0}}},"status":200},{"took":5,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":5,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '952'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-14","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"bool":{"should":[{"term":{"onefold.text":{"value":"harbour","boost":0.1}}},{"term":{"onefold.stems":{"value":"harbour","boost":0.9}}}]}},{"bool":{"should":[{"term":{"onefold.text":{"value":"strike","boost":0.1}}},{"term":{"onefold.stems":{"value":"strike","boost":0.9}}}]}}]}}],"should":[{"term":{"onefold.headings":{"value":"0t2fe8643a275327ef","boost":100.0}}},{"term":{"onefold.headings":{"value":"0h2fe8643a275327ef","boost":4.0}}},{"match_phrase":{"onefold.text":{"query":"harbour
      strike","boost":1.0}}},{"term":{"onefold.headings":{"value":"harbour","boost":0.1}}},{"term":{"onefold.headings":{"value":"strike","boost":0.1}}},{"match_phrase":{"onefold.headings":{"query":"harbour
      strike","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"onefold-total":{"filter":{"match_all":{}},"aggs":{"onefold-labelled":{"cardinality":{"field":"onefold.cluster_hash","precision_threshold":10000}},"onefold-unlabelled":{"missing":{"field":"onefold.cluster_hash"}}}}},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_","collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":23,"responses":[{"took":13,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":0.328546,"hits":[{"_index":"onefold-recorded","_score":0.328546,"fields":{"onefold.site":["a.example"],"onefold.added":["2026-03-01T00:00:00.000Z"],"onefold.cluster":["e6c632b61e964e1f"],"onefold.order":["m\ta"],"onefold.rank":[8314517215945369359]}}]},"aggregations":{"onefold-total":{"doc_count":1,"onefold-labelled":{"value":1},"onefold-unlabelled":{"doc_count":0}}},"status":200},{"took":16,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":14,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '954'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},"size":0,"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map","missing":""}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-14&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":15,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"e6c632b61e964e1f","doc_count":1,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":1}]}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '400'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"sort":["_doc"],"query":{"bool":{"filter":[{"terms":{"_id":["a"]}},{"match_all":{}}],"must_not":{"match_none":{}}}},"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":5,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"a","_score":null,"_source":{"text":"strike
        begins","title":"Harbour","url":"https://a.example/a"},"sort":[0]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '305'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-16","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"match_phrase":{"onefold.text":{"query":"harbour
      strike","boost":1.0}}}],"should":[{"term":{"onefold.headings":{"value":"0t2fe8643a275327ef","boost":50.0}}},{"term":{"onefold.headings":{"value":"0h2fe8643a275327ef","boost":2.0}}},{"match_phrase":{"onefold.headings":{"query":"harbour
      strike","boost":0.1}}}],"must_not":[]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"onefold-total":{"filter":{"match_all":{}},"aggs":{"onefold-labelled":{"cardinality":{"field":"onefold.cluster_hash","precision_threshold":10000}},"onefold-unlabelled":{"missing":{"field":"onefold.cluster_hash"}}}}},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_","collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":5,"responses":[{"took":4,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"onefold-total":{"doc_count":0,"onefold-labelled":{"value":0},"onefold-unlabelled":{"doc_count":0}}},"status":200},{"took":3,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":0,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '713'
      content-type:
      - application/json; charset=UTF-8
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
      string: '{"took":2,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":1}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '269'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"strike":{"term":{"onefold.text":{"value":"strike","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":1,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"strike":{"doc_count":1}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '249'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"size":0,"query":{"match_none":{}},"suggest":{"strike":{"text":"strike","term":{"field":"onefold.text","size":10,"prefix_length":0,"min_word_length":3,"suggest_mode":"always"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":3,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"suggest":{"strike":[{"text":"strike","offset":0,"length":6,"options":[]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '200'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"size":0,"aggs":{"tokens":{"filters":{"filters":{"ike":{"term":{"onefold.text":{"value":"ike","boost":1.0}}},"ke":{"term":{"onefold.text":{"value":"ke","boost":1.0}}},"rike":{"term":{"onefold.text":{"value":"rike","boost":1.0}}},"st":{"term":{"onefold.text":{"value":"st","boost":1.0}}},"str":{"term":{"onefold.text":{"value":"str","boost":1.0}}},"stri":{"term":{"onefold.text":{"value":"stri","boost":1.0}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":2,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"tokens":{"buckets":{"ike":{"doc_count":0},"ke":{"doc_count":0},"rike":{"doc_count":0},"st":{"doc_count":0},"str":{"doc_count":0},"stri":{"doc_count":0}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '356'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-15","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"query":{"boosting":{"positive":{"bool":{"must":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.text":{"value":"strike","boost":0.1}}},{"term":{"onefold.stems":{"value":"strike","boost":0.9}}}]}}],"should":[{"term":{"onefold.headings":{"value":"0tf797d2ac9113965c","boost":50.0}}},{"term":{"onefold.headings":{"value":"0hf797d2ac9113965c","boost":2.0}}},{"term":{"onefold.headings":{"value":"strike","boost":0.1}}}],"must_not":[{"term":{"onefold.text":{"value":"harbour","boost":1.0}}}]}},"filter":[]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"aggs":{"onefold-total":{"filter":{"match_all":{}},"aggs":{"onefold-labelled":{"cardinality":{"field":"onefold.cluster_hash","precision_threshold":10000}},"onefold-unlabelled":{"missing":{"field":"onefold.cluster_hash"}}}}},"_source":false,"docvalue_fields":["onefold.cluster","onefold.order","onefold.long_id","onefold.site","onefold.rank","onefold.demoted","onefold.added"],"size":25,"stored_fields":"_none_","collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":4,"responses":[{"took":4,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"onefold-total":{"doc_count":0,"onefold-labelled":{"value":0},"onefold-unlabelled":{"doc_count":0}}},"status":200},{"took":3,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":3,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '713'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
