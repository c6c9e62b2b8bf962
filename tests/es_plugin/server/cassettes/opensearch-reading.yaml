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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909902112","number_of_replicas":"1","uuid":"6HagO6iDTDeN8s0h52i26A","version":{"created":"137267827"}}}}}'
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
      string: '{"took":389,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
      string: '{"took":100,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"uuid":"6HagO6iDTDeN8s0h52i26A"}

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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909902112","number_of_replicas":"1","uuid":"6HagO6iDTDeN8s0h52i26A","version":{"created":"137267827"}}}}}'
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
    body: "{\"create\":{\"_id\":\"a\"}}\n{\"text\":\"Text \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"cluster\":\"575a0b1c44d8843f\",\"order\":\"m\\ta\",\"group\":\"575a0b1c44d8843f\",\"genre\":2,\"doubt\":0.25,\"changed\":\"2026-03-01\",\"entry\":\"fdK7DoJQDAbgd3FHezmlPawuxtEwuR1ukxjD5MK7SwwWJMapS9M/+frPRslhPlpp3z5T/7i1h7SyKt/TwXxpIzcl5BlwBliCFQwFwHWrOS988RmnlmpQqRChgdo5jTEIKqHEIJxHlrgVHrrLmcrTPRztD7aoJKiwDqExC9w5/hSgqGpEOZFJNNClqoSr36h4c2lcWv7jsreeZHlXvxtf\",\"rank\":8314517215945369359,\"published\":\"2026-03-01T08:30:00Z\",\"canonical\":\"https://b.example/\",\"extra\":{\"tags\":[\"x\",1],\"by\":{\"n\":null}},\"site\":\"a.example\",\"url\":\"https://a.example/a\",\"title\":\"title\",\"keywords\":\"x
      1 0t96050a97f611a0d5\",\"columns\":[\"ntags\",\"ttags\"],\"values\":[\"37ea9d43313b4b94tx\\u0001x\",\"37ea9d43313b4b94nbff0000000000000\\u00011\"],\"fingerprint\":\"AP8sAA==\"}}\n"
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
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909902112","number_of_replicas":"1","uuid":"6HagO6iDTDeN8s0h52i26A","version":{"created":"137267827"}}}}}'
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"sort":["onefold.rank"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a","unknown"]}}],"must_not":[]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":207,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["fdK7DoJQDAbgd3FHezmlPawuxtEwuR1ukxjD5MK7SwwWJMapS9M/+frPRslhPlpp3z5T/7i1h7SyKt/TwXxpIzcl5BlwBliCFQwFwHWrOS988RmnlmpQqRChgdo5jTEIKqHEIJxHlrgVHrrLmcrTPRztD7aoJKiwDqExC9w5/hSgqGpEOZFJNNClqoSr36h4c2lcWv7jsreeZHlXvxtf"]},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '472'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a"]}}]}},"size":1,"sort":["_doc"],"_source":["onefold.entry","onefold.fingerprint","onefold.keys_at","onefold.packed_keys"],"seq_no_primary_term":true}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":142,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"a","_seq_no":0,"_primary_term":1,"_score":null,"_source":{"onefold":{"entry":"fdK7DoJQDAbgd3FHezmlPawuxtEwuR1ukxjD5MK7SwwWJMapS9M/+frPRslhPlpp3z5T/7i1h7SyKt/TwXxpIzcl5BlwBliCFQwFwHWrOS988RmnlmpQqRChgdo5jTEIKqHEIJxHlrgVHrrLmcrTPRztD7aoJKiwDqExC9w5/hSgqGpEOZFJNNClqoSr36h4c2lcWv7jsreeZHlXvxtf","fingerprint":"AP8sAA=="}},"sort":[0]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '492'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["a","unknown"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_excludes=onefold.text%2Conefold.keywords%2Conefold.values%2Conefold.sentences%2Conefold.segments%2Conefold.fingerprint
  response:
    body:
      string: "{\"docs\":[{\"_index\":\"onefold-recorded\",\"_id\":\"a\",\"_version\":1,\"_seq_no\":0,\"_primary_term\":1,\"found\":true,\"_source\":{\"text\":\"Text
        \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"cluster\":\"575a0b1c44d8843f\",\"columns\":[\"ntags\",\"ttags\"],\"doubt\":0.25,\"published\":\"2026-03-01T08:30:00Z\",\"canonical\":\"https://b.example/\",\"title\":\"title\",\"url\":\"https://a.example/a\",\"entry\":\"fdK7DoJQDAbgd3FHezmlPawuxtEwuR1ukxjD5MK7SwwWJMapS9M/+frPRslhPlpp3z5T/7i1h7SyKt/TwXxpIzcl5BlwBliCFQwFwHWrOS988RmnlmpQqRChgdo5jTEIKqHEIJxHlrgVHrrLmcrTPRztD7aoJKiwDqExC9w5/hSgqGpEOZFJNNClqoSr36h4c2lcWv7jsreeZHlXvxtf\",\"site\":\"a.example\",\"extra\":{\"tags\":[\"x\",1],\"by\":{\"n\":null}},\"genre\":2,\"rank\":8314517215945369359,\"order\":\"m\\ta\",\"group\":\"575a0b1c44d8843f\",\"changed\":\"2026-03-01\"}}},{\"_index\":\"onefold-recorded\",\"_id\":\"unknown\",\"found\":false}]}"
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '822'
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
      string: '{"took":26,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]}}'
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
