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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103162812","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"UpTOOO4_S9yRvWWn2wla2A","index.version.created":"137267827"}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103162812","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"UpTOOO4_S9yRvWWn2wla2A","index.version.created":"137267827"}}}'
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
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{},"mappings":{"dynamic":"false","_meta":{"onefold":{"id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary"},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"no_text":{"type":"boolean"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"url":{"type":"keyword","doc_values":false}}}}},"settings":{"index.creation_date":"1799103163506","index.hidden":"true","index.max_result_window":"10000","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-catalog-03bef3042e0b6ed3","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"EqpJUIE6Sim5isy7IzP0Cw","index.version.created":"137267827"}}}'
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
      string: '{"took":135,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '126'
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
      string: '{"took":14,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '125'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 indexes uuids"}}

      {"table":"00000000000000000000000000000000 indexes","start":33061667792420864,"note":"00000000000000000000000000000000
      indexes uuids","id":"uuids","text":"UpTOOO4_S9yRvWWn2wla2A EqpJUIE6Sim5isy7IzP0Cw"}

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
    body: '{"index":{"_id":"00000000000000000000000000000000 interrupted 1c5101aff50b4f75b0e61189c8bdd63c"}}

      {"table":"00000000000000000000000000000000 interrupted","start":13901353968480609,"note":"00000000000000000000000000000000
      interrupted 1c5101aff50b4f75b0e61189c8bdd63c","id":"1c5101aff50b4f75b0e61189c8bdd63c","text":"[\"a\"]"}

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
    body: "{\"create\":{\"_id\":\"a\"}}\n{\"text\":\"Text \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"published\":\"2026-03-01T08:30:00Z\",\"canonical\":\"https://b.example/\",\"extra\":{\"tags\":[\"x\",1],\"by\":{\"n\":null}},\"text\":\"title
      0gap0 title 0gap0 text \u6587 \u6587\u672C \u672C 0gap0 x 1\",\"stems\":\"titl
      titl text x 1 \u6587 \u672C\",\"headings\":\"title 0gap0 0t96050a97f611a0d5
      0gap0 titl\",\"columns\":[\"ntags\",\"ttags\"],\"values\":[\"37ea9d43313b4b94tx\\u0001x\",\"37ea9d43313b4b94nbff0000000000000\\u00011\"],\"points\":[\"ff76:eb68:7800:0000:0000:0000:0000:0000\",\"7e30:8170:6266:6630:3030:3030:3030:3030\",\"73b9:a0b7:3030:3030:0000:0000:0000:0000\"],\"sentences\":\"TG5UjGtK\",\"cluster\":\"575a0b1c44d8843f\",\"cluster_hash\":5063774313521450592,\"order\":\"m\\ta\",\"rank\":8314517215945369359,\"site\":\"a.example\",\"domains\":[\"a.example\",\"example\"],\"added\":\"2026-03-01\",\"changed\":\"2026-03-01\"}}\n"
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

      {"onefold":{"cluster":"575a0b1c44d8843f","cluster_hash":5063774313521450592,"order":"m\ta","rank":8314517215945369359,"site":"a.example","domains":["a.example","example"],"published":"2026-03-01T08:30:00Z","added":"2026-03-01","changed":"2026-03-01","group":"575a0b1c44d8843f","head":false,"doubt":0.25,"entry":"3gAOomlkoWGjdXJss2h0dHBzOi8vYS5leGFtcGxlL2GldGl0bGWlVGl0bGWkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVktDIwMjYtMDMtMDFUMDg6MzA6MDBap2NyYXdsZWSqMjAyNi0wMy0wMadjb250ZW50sDgzYWUyYzA3NWIxMTBkMGOkcmFua89zYxlbD0snD6tmaW5nZXJwcmludMQAqXBsYWNlbWVudIWnY2x1c3RlcrA1NzVhMGIxYzQ0ZDg4NDNmpGNvcmXPK60FjiJsQh+mcmVhc29uFaVzaGFyZcs/6AAAAAAAAKVnZW5yZQKlZ3JvdXCwNTc1YTBiMWM0NGQ4ODQzZqVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFt","url":"https://a.example/a","keys":"","packed_keys":"","segments":"","fingerprint":"AP8sAA=="}}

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
    body: '{"delete":{"_id":"00000000000000000000000000000000 interrupted 1c5101aff50b4f75b0e61189c8bdd63c"}}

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
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded?flat_settings=true
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103162812","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"UpTOOO4_S9yRvWWn2wla2A","index.version.created":"137267827"}}}'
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
    body: '{"track_total_hits":false,"size":5000,"_source":["onefold.entry","onefold.fingerprint"],"sort":["onefold.rank"],"query":{"terms":{"_id":["a","unknown"]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":124,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-catalog-03bef3042e0b6ed3","_id":"a","_score":null,"_source":{"onefold":{"entry":"3gAOomlkoWGjdXJss2h0dHBzOi8vYS5leGFtcGxlL2GldGl0bGWlVGl0bGWkc2l0ZalhLmV4YW1wbGWpcHVibGlzaGVktDIwMjYtMDMtMDFUMDg6MzA6MDBap2NyYXdsZWSqMjAyNi0wMy0wMadjb250ZW50sDgzYWUyYzA3NWIxMTBkMGOkcmFua89zYxlbD0snD6tmaW5nZXJwcmludMQAqXBsYWNlbWVudIWnY2x1c3RlcrA1NzVhMGIxYzQ0ZDg4NDNmpGNvcmXPK60FjiJsQh+mcmVhc29uFaVzaGFyZcs/6AAAAAAAAKVnZW5yZQKlZ3JvdXCwNTc1YTBiMWM0NGQ4ODQzZqVkb3VidMs/0AAAAAAAAKRoZWFkwqVvcmRlcqFt","fingerprint":"AP8sAA=="}},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '676'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"_source":["text","title","url","onefold.published","onefold.canonical","onefold.next","onefold.extra","onefold.page_type","onefold.language","onefold.media_type","onefold.outline","onefold.draft","onefold.long_id"],"query":{"bool":{"filter":[{"terms":{"_id":["a","unknown"]}},{"exists":{"field":"onefold.added"}}],"must_not":{"match_none":{}}}},"sort":["_doc"],"size":200}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: "{\"took\":15,\"timed_out\":false,\"_shards\":{\"total\":1,\"successful\":1,\"skipped\":0,\"failed\":0},\"hits\":{\"total\":{\"value\":1,\"relation\":\"eq\"},\"max_score\":null,\"hits\":[{\"_index\":\"onefold-recorded\",\"_id\":\"a\",\"_score\":null,\"_source\":{\"text\":\"Text
        \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"extra\":{\"by\":{\"n\":null},\"tags\":[\"x\",1]},\"published\":\"2026-03-01T08:30:00Z\",\"canonical\":\"https://b.example/\"}},\"sort\":[0]}]}}"
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '423'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"query":{"match_all":{}},"size":0}'
    headers: {}
    method: POST
    uri: http://server/onefold-catalog-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":18,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '161'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
