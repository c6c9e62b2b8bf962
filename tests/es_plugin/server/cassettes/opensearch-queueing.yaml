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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103164602","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"yGyJJhR4TQ-cV-HfLSgerw","index.version.created":"137267827"}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":3,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"extra":{"type":"object","enabled":false},"headings":{"type":"text","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"order":{"type":"keyword","index":false},"points":{"type":"ip","doc_values":false},"published":{"type":"date"},"rank":{"type":"long"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"stems":{"type":"text","index_options":"freqs","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index.creation_date":"1799103164602","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-recorded","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"yGyJJhR4TQ-cV-HfLSgerw","index.version.created":"137267827"}}}'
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
      string: '{"onefold-catalog-03bef3042e0b6ed3":{"aliases":{},"mappings":{"dynamic":"false","_meta":{"onefold":{"id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"added":{"type":"date"},"changed":{"type":"date"},"cluster":{"type":"keyword"},"cluster_hash":{"type":"long","index":false},"demoted":{"type":"boolean"},"domains":{"type":"keyword","doc_values":false},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary"},"group":{"type":"keyword","doc_values":false},"head":{"type":"boolean"},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"long_id":{"type":"binary","doc_values":true},"no_text":{"type":"boolean"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"url":{"type":"keyword","doc_values":false}}}}},"settings":{"index.creation_date":"1799103164745","index.hidden":"true","index.max_result_window":"10000","index.number_of_replicas":"1","index.number_of_shards":"1","index.provided_name":"onefold-catalog-03bef3042e0b6ed3","index.refresh_interval":"15s","index.replication.type":"DOCUMENT","index.uuid":"1vkPEgvHTayGSJw5Qpj4cw","index.version.created":"137267827"}}}'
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
      indexes uuids","id":"uuids","text":"yGyJJhR4TQ-cV-HfLSgerw 1vkPEgvHTayGSJw5Qpj4cw"}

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
    body: '{"create":{"_id":"00000000000000000000000000000000 queue 4"}}

      {"table":"00000000000000000000000000000000 queue","start":4,"arrived":false}

      {"index":{"_id":"00000000000000000000000000000000 queue 3"}}

      {"table":"00000000000000000000000000000000 queue","start":3,"arrived":true}

      {"create":{"_id":"00000000000000000000000000000000 queue 2"}}

      {"table":"00000000000000000000000000000000 queue","start":2,"arrived":false}

      {"create":{"_id":"00000000000000000000000000000000 queue 1"}}

      {"table":"00000000000000000000000000000000 queue","start":1,"arrived":false}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"create":{"_seq_no":3,"status":201}},{"index":{"_seq_no":4,"status":201}},{"create":{"_seq_no":5,"status":201}},{"create":{"_seq_no":6,"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '162'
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
      string: '{"items":[{"index":{"_seq_no":7,"status":200}}]}'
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
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_refresh?ignore_unavailable=true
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
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":3,"_seq_no":7,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":7,"if_primary_term":1}}

      {"holder":""}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":8,"status":200}}]}'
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
        lease","_version":4,"_seq_no":8,"_primary_term":1,"found":true,"_source":{"holder":""}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '181'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":8,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":9,"status":200}}]}'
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
        lease","_version":5,"_seq_no":9,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":9,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":10,"status":200}}]}'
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
    body: '{"create":{"_id":"00000000000000000000000000000000 queue 3"}}

      {"table":"00000000000000000000000000000000 queue","start":3,"arrived":false}

      {"index":{"_id":"00000000000000000000000000000000 queue 4"}}

      {"table":"00000000000000000000000000000000 queue","start":4,"arrived":true}

      {"create":{"_id":"00000000000000000000000000000000 queue 5"}}

      {"table":"00000000000000000000000000000000 queue","start":5,"arrived":false}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"create":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[00000000000000000000000000000000
        queue 3]: version conflict, document already exists (current version [1])","index":"onefold-notes-03bef3042e0b6ed3","shard":"0","index_uuid":"lAIDOCZgRiCfAEMBZKUESg"}}},{"index":{"_seq_no":11,"status":200}},{"create":{"_seq_no":12,"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '377'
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
        lease","_version":6,"_seq_no":10,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '214'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":10,"if_primary_term":1}}

      {"holder":"00000000000000000000000000000001"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":13,"status":200}}]}'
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
    body: '{"delete":{"_id":"00000000000000000000000000000000 queue 1"}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"delete":{"_seq_no":14,"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '50'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: null
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_refresh?ignore_unavailable=true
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
    body: '{"docs":[{"_id":"00000000000000000000000000000000 lease"}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        lease","_version":7,"_seq_no":13,"_primary_term":1,"found":true,"_source":{"holder":"00000000000000000000000000000001"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '214'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 lease","if_seq_no":13,"if_primary_term":1}}

      {"holder":""}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error%2Citems.%2A._seq_no
  response:
    body:
      string: '{"items":[{"index":{"_seq_no":15,"status":200}}]}'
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
    body: '{"track_total_hits":false,"size":3,"query":{"term":{"table":"00000000000000000000000000000000
      queue"}},"sort":[{"start":{"unmapped_type":"long"}}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":6,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 2","_score":null,"_source":{"table":"00000000000000000000000000000000
        queue","start":2,"arrived":false},"sort":[2]},{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 3","_score":null,"_source":{"table":"00000000000000000000000000000000
        queue","start":3,"arrived":true},"sort":[3]},{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 4","_score":null,"_source":{"table":"00000000000000000000000000000000
        queue","start":4,"arrived":true},"sort":[4]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '736'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"_id":"00000000000000000000000000000000 queue 1"},{"_id":"00000000000000000000000000000000
      queue 2"},{"_id":"00000000000000000000000000000000 queue 5"},{"_id":"00000000000000000000000000000000
      queue 6"}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 1","found":false},{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 2","_version":1,"_seq_no":5,"_primary_term":1,"found":true,"_source":{"table":"00000000000000000000000000000000
        queue","start":2,"arrived":false}},{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 5","_version":1,"_seq_no":12,"_primary_term":1,"found":true,"_source":{"table":"00000000000000000000000000000000
        queue","start":5,"arrived":false}},{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000
        queue 6","found":false}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '697'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
