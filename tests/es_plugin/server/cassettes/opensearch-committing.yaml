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
    body: '{"settings":{"refresh_interval":"15s","codec":"best_compression"},"mappings":{"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword","index":false},"site":{"type":"keyword"},"published":{"type":"date"},"changed":{"type":"date"},"title":{"type":"text","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"written_in":{"type":"keyword"},"columns":{"type":"keyword"},"values":{"type":"keyword"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"alias":{"type":"keyword","doc_values":false},"rank":{"type":"long"},"genre":{"type":"byte"},"doubt":{"type":"float"},"divided":{"type":"boolean"},"demoted":{"type":"boolean"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"segments":{"type":"binary"},"fingerprint":{"type":"binary"},"extra":{"type":"object","enabled":false}}}},"_meta":{"onefold":{"format":2,"id":"00000000000000000000000000000000","index":"onefold-recorded"}}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909913462","number_of_replicas":"1","uuid":"61iXkYegTT-F51Q5msSoSw","version":{"created":"137267827"}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1611'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["00000000000000000000000000000000"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000","error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","index":"onefold-notes-03bef3042e0b6ed3","resource.id":"onefold-notes-03bef3042e0b6ed3","resource.type":"index_expression","index_uuid":"_na_"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","index":"onefold-notes-03bef3042e0b6ed3","resource.id":"onefold-notes-03bef3042e0b6ed3","resource.type":"index_expression","index_uuid":"_na_"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '594'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["00000000000000000000000000000000"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000","error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","index":"onefold-notes-03bef3042e0b6ed3","resource.id":"onefold-notes-03bef3042e0b6ed3","resource.type":"index_expression","index_uuid":"_na_"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","index":"onefold-notes-03bef3042e0b6ed3","resource.id":"onefold-notes-03bef3042e0b6ed3","resource.type":"index_expression","index_uuid":"_na_"}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '594'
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
      string: '{"took":11,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
- request:
    body: '{"settings":{"hidden":true},"mappings":{"dynamic":false,"properties":{"ranks":{"type":"long"},"due":{"type":"date"},"note":{"type":"keyword"}}}}'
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
    body: '{"dynamic":false,"properties":{"ranks":{"type":"long"},"due":{"type":"date"},"note":{"type":"keyword"}}}'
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
    body: '{"track_total_hits":false,"size":5000,"query":{"exists":{"field":"onefold.cluster"}},"sort":["onefold.rank"],"stored_fields":"_none_"}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":29,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"uuid":"61iXkYegTT-F51Q5msSoSw"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909913462","number_of_replicas":"1","uuid":"61iXkYegTT-F51Q5msSoSw","version":{"created":"137267827"}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1611'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"create":{"_id":"a"}}

      {"text":"Some text.","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdI7CoNAFIXhvaQ3zn3q1DbBMriBUe5UKmJl495N4QwYJKn/4sDHOY1Chkla4WlbmJbRynBrlfsfNC0cFQ4uSiwwYNWLRTZHhFmtJvi0CkE8C6kn8d+Qa3y32L1mbuofpqaDEvYK5pUNYja+Wdiv90ys02M/AA==","rank":8314517215945369359,"site":"a.example","url":"https://a.example/a","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"b"}}

      {"text":"Some text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","genre":0,"changed":"2026-03-01","entry":"hdI7DoJAFIXhvdij98m91DaE0riBGZypxBgqG/ZOA5NgCNSn+JMvZzGKBWbVCtf0C8P3nW5x16rsJ2h1BVwBbpREsSeLmrIkYKaixiiGZk5UE7k2DvYPOeZHR8/2I3c/MFXTABF7kZe7cC7GO4Vpe8+VdbhMMw==","rank":3147177822622859807,"site":"a.example","url":"https://a.example/b","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"c"}}

      {"text":"Some text.","url":"https://a.example/c","onefold":{"cluster":"8c40219a46b9f81b","order":"m\tc","genre":0,"changed":"2026-03-01","entry":"hdK9DoIwGIXhe2EHv79Dy+xCGIk30DbtJMY4uXDvLtIEQ3A+w5s8OV+jVGE2rdDld1ie93xJh1Z1/4PWt6Qt8U7JwElcRC6WSVWqGghKcAIwnKoS4RfyVeZJbuPDrv7E1Ccj4SFYH4fiOVbjg8K6v+fGujTrBw==","rank":5053057255157333005,"site":"a.example","url":"https://a.example/c","fingerprint":"AP8sAA=="}}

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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"sort":["onefold.rank"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a","b","c"]}}],"must_not":[]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":150,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["hdI7DoJAFIXhvdij98m91DaE0riBGZypxBgqG/ZOA5NgCNSn+JMvZzGKBWbVCtf0C8P3nW5x16rsJ2h1BVwBbpREsSeLmrIkYKaixiiGZk5UE7k2DvYPOeZHR8/2I3c/MFXTABF7kZe7cC7GO4Vpe8+VdbhMMw"]},"sort":[3147177822622859807]},{"_index":"onefold-recorded","_seq_no":2,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["hdK9DoIwGIXhe2EHv79Dy+xCGIk30DbtJMY4uXDvLtIEQ3A+w5s8OV+jVGE2rdDld1ie93xJh1Z1/4PWt6Qt8U7JwElcRC6WSVWqGghKcAIwnKoS4RfyVeZJbuPDrv7E1Ccj4SFYH4fiOVbjg8K6v+fGujTrBw"]},"sort":[5053057255157333005]},{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["hdI7CoNAFIXhvaQ3zn3q1DbBMriBUe5UKmJl495N4QwYJKn/4sDHOY1Chkla4WlbmJbRynBrlfsfNC0cFQ4uSiwwYNWLRTZHhFmtJvi0CkE8C6kn8d+Qa3y32L1mbuofpqaDEvYK5pUNYja+Wdiv90ys02M/AA"]},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1004'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"create":{"_id":"b"}}

      {"text":"changed","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","genre":0,"changed":"2026-03-01","entry":"hdIxDoMwDIXhu7BDHceJnZmlYkRcIIF4KlXViYW7s5RIIFTmN/zSp/czSgVm14pNXuL8eeVHurQq+w2ar8HWYA5KENR6CJP6nBxGLWrWEBtmQfSI4oIAnyG/2nc4PN/Uyh9Txy5CMiPRJEJWi/FFYT3ec2edq3UD","rank":3147177822622859807,"site":"a.example","url":"https://a.example/b","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[b]:
        version conflict, document already exists (current version [1])","index":"onefold-recorded","shard":"0","index_uuid":"61iXkYegTT-F51Q5msSoSw"}}}]}'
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
    body: '{"ids":["b"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_includes=%2A
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"b","_version":1,"_seq_no":1,"_primary_term":1,"found":true,"_source":{"text":"Some
        text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","genre":0,"changed":"2026-03-01","entry":"hdI7DoJAFIXhvdij98m91DaE0riBGZypxBgqG/ZOA5NgCNSn+JMvZzGKBWbVCtf0C8P3nW5x16rsJ2h1BVwBbpREsSeLmrIkYKaixiiGZk5UE7k2DvYPOeZHR8/2I3c/MFXTABF7kZe7cC7GO4Vpe8+VdbhMMw==","rank":3147177822622859807,"site":"a.example","url":"https://a.example/b","fingerprint":"AP8sAA=="}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '525'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"b","if_seq_no":1,"if_primary_term":1}}

      {"url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","genre":0,"changed":"2026-03-01","entry":"hdIxDoMwDIXhu7BDHceJnZmlYkRcIIF4KlXViYW7s5RIIFTmN/zSp/czSgVm14pNXuL8eeVHurQq+w2ar8HWYA5KENR6CJP6nBxGLWrWEBtmQfSI4oIAnyG/2nc4PN/Uyh9Txy5CMiPRJEJWi/FFYT3ec2edq3UD","rank":3147177822622859807,"site":"a.example","url":"https://a.example/b","fingerprint":"AP8sAA=="},"text":"changed"}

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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"ids":["c"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_includes=onefold.entry
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"c","_version":1,"_seq_no":2,"_primary_term":1,"found":true,"_source":{"onefold":{"entry":"hdK9DoIwGIXhe2EHv79Dy+xCGIk30DbtJMY4uXDvLtIEQ3A+w5s8OV+jVGE2rdDld1ie93xJh1Z1/4PWt6Qt8U7JwElcRC6WSVWqGghKcAIwnKoS4RfyVeZJbuPDrv7E1Ccj4SFYH4fiOVbjg8K6v+fGujTrBw=="}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '301'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"update":{"_id":"b","if_seq_no":1,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\tb","group":"g","alias":"first","genre":0,"doubt":null,"divided":null,"demoted":null,"changed":"2026-03-01","entry":"g4ZREjxgYKGVqJdakZhbkJOqn4Q1rODyBALNTNfAWNfAECWUTEwNk43Mk0xT00xSDYyNjeChZmxoYm5obm5hZGRmZGRhamlhYI4ekEVpQV5GIR55Js4WeMI0Nac4tTwjtSgVHrimiIRnZI4U0qa1iISaDlQNS/dpmUXFoDSFmsKR0zEs/A2UagE="}}}

      {"update":{"_id":"c","if_seq_no":2,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\tc","group":"g","alias":"first","genre":0,"doubt":null,"divided":null,"demoted":null,"changed":"2026-03-01","entry":"hdKxDoIwFIXhd3FHbu/toe4uxtH4AtDcqgkaUwZceHc1sQWMwfmc6cv/MfIZJmnVa33U13urpf9plfc/aFVBUpCZKVkYz66BBqskwlkNBCE4BgyciBDhGzKGw56Pu5vdbhZMte20P2vUjIsxPHYTaQxjqKfXO3UfLrF7NzUvfNpx8qfV8AQ="}}}

      {"update":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"elsewhere","order":"0\ta","group":"g","alias":"first","genre":0,"doubt":null,"divided":null,"demoted":null,"changed":"2026-03-01","entry":"g4ZRIjxgYKGVqJdakZhbkJOqn4g1rODyBALNTNfAWNfAECWUTEwNk43Mk0xT00xSDYyNjeChZmFsCJQzNzI0tTQxNTazNDa1RA/IorQgL6MQjzwTZws8YZqaU5xanpFalAoPXFNEwjMyRwpp01pEQk0Hqoal+7TMomJQmkJN4cjpGBb+Bkq1AA=="}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"update":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[b]:
        version conflict, required seqNo [1], primary term [1]. current document has
        seqNo [3] and primary term [1]","index":"onefold-recorded","shard":"0","index_uuid":"61iXkYegTT-F51Q5msSoSw"}}},{"update":{"status":404,"error":{"type":"document_missing_exception","reason":"[c]:
        document missing","index":"onefold-recorded","shard":"0","index_uuid":"61iXkYegTT-F51Q5msSoSw"}}},{"update":{"status":200}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"sort":["onefold.rank"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"onefold.cluster":["elsewhere"]}}],"must_not":[]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":34,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":5,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["g4ZRIjxgYKGVqJdakZhbkJOqn4g1rODyBALNTNfAWNfAECWUTEwNk43Mk0xT00xSDYyNjeChZmFsCJQzNzI0tTQxNTazNDa1RA/IorQgL6MQjzwTZws8YZqaU5xanpFalAoPXFNEwjMyRwpp01pEQk0Hqoal+7TMomJQmkJN4cjpGBb+Bkq1AA"]},"sort":[8314517215945369359]}]}}'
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
    body: '{"ids":["a"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_excludes=onefold.text%2Conefold.keywords%2Conefold.values%2Conefold.sentences%2Conefold.segments%2Conefold.fingerprint
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":2,"_seq_no":5,"_primary_term":1,"found":true,"_source":{"text":"Some
        text.","url":"https://a.example/a","onefold":{"cluster":"elsewhere","divided":null,"doubt":null,"demoted":null,"url":"https://a.example/a","entry":"g4ZRIjxgYKGVqJdakZhbkJOqn4g1rODyBALNTNfAWNfAECWUTEwNk43Mk0xT00xSDYyNjeChZmFsCJQzNzI0tTQxNTazNDa1RA/IorQgL6MQjzwTZws8YZqaU5xanpFalAoPXFNEwjMyRwpp01pEQk0Hqoal+7TMomJQmkJN4cjpGBb+Bkq1AA==","site":"a.example","genre":0,"rank":8314517215945369359,"alias":"first","order":"0\ta","changed":"2026-03-01","group":"g"}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '588'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"update":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"doc":{"onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"alias":null,"genre":0,"doubt":null,"divided":null,"demoted":null,"changed":"2026-03-01","entry":"hdI7CoNAFIXhvaQ3zn3q1DbBMriBUe5UKmJl495N4QwYJKn/4sDHOY1Chkla4WlbmJbRynBrlfsfNC0cFQ4uSiwwYNWLRTZHhFmtJvi0CkE8C6kn8d+Qa3y32L1mbuofpqaDEvYK5pUNYja+Wdiv90ys02M/AA=="}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"update":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[a]:
        version conflict, required seqNo [0], primary term [1]. current document has
        seqNo [5] and primary term [1]","index":"onefold-recorded","shard":"0","index_uuid":"61iXkYegTT-F51Q5msSoSw"}}}]}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000 writes"}}

      {}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":41,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":2,"relation":"eq"},"max_score":null,"hits":[]}}'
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
version: 1
