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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909919731","number_of_replicas":"1","uuid":"vbdRgCXYTVCN4q5pXepBmg","version":{"created":"137267827"}}}}}'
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
      string: '{"took":28,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
      string: '{"took":8,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"uuid":"vbdRgCXYTVCN4q5pXepBmg"}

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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909919731","number_of_replicas":"1","uuid":"vbdRgCXYTVCN4q5pXepBmg","version":{"created":"137267827"}}}}}'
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

      {"text":"strike begins","title":"Harbour","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdK9CsIwFIbhe3Gv5uT8JJldSsfiDZyWk8mqBIQuvXcXG62I7h+88PA9jbTCrFq6t1mn29kO+mbVahmu9/Iiq7M/dtI4bBxssEIAFMs2MkiO5CpeRCCG4IETMUpCTp+eJfedP7UXOsYftCajoB8ELAkZ5Er9pbBsX7rqTrvlAQ==","rank":8314517215945369359,"site":"a.example","url":"https://a.example/a","title":"harbour","keywords":"0t4525043ccc4dc55e","fingerprint":"AP8sAA=="}}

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
    body: '{"track_total_hits":false,"size":0,"aggs":{"values":{"terms":{"field":"onefold.written_in","size":10000,"missing":""}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":207,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":1}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '271'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"query":{"bool":{"should":[{"prefix":{"text":{"value":"harbou","rewrite":"top_terms_300"}}},{"prefix":{"onefold.text":{"value":"harbou","rewrite":"top_terms_300"}}},{"prefix":{"onefold.title":{"value":"harbou","rewrite":"top_terms_300"}}},{"prefix":{"onefold.keywords":{"value":"harbou","rewrite":"top_terms_300"}}},{"prefix":{"text":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.text":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.title":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.keywords":{"value":"strik","rewrite":"top_terms_300"}}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_validate/query?rewrite=true&all_shards=true
  response:
    body:
      string: '{"_shards":{"total":1,"successful":1,"failed":0},"valid":true,"explanations":[{"index":"onefold-recorded","shard":0,"valid":true,"explanation":"onefold.title:harbour
        text:strike"}]}'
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
    body: '{"docs":[{"doc":{"onefold":{"text":"a 0t2fe8643a275327ef harbour strike","title":"a
      0t2fe8643a275327ef harbour strike","keywords":"a 0t2fe8643a275327ef harbour
      strike"},"text":"a 0t2fe8643a275327ef harbour strike","title":"a 0t2fe8643a275327ef
      harbour strike"},"term_statistics":true,"positions":false,"offsets":false,"payloads":false}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mtermvectors?realtime=false&preference=onefold
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_version":0,"found":true,"took":148,"term_vectors":{"onefold.keywords":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"onefold.text":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"text":{"field_statistics":{"sum_doc_freq":2,"doc_count":1,"sum_ttf":2},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"doc_freq":1,"ttf":1,"term_freq":1}}},"title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}},"onefold.title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1142'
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
    body: '{"preference":"onefold-14","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"term":{"onefold.title":{"value":"harbour","boost":1.375}}},{"term":{"text":{"value":"strike","boost":1.0}}}],"should":[{"match_none":{}},{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"collapse":{"field":"onefold.cluster"}}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":240,"responses":[{"took":239,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":0.31056586,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":0.31056586,"fields":{"onefold.entry":["hdK9CsIwFIbhe3Gv5uT8JJldSsfiDZyWk8mqBIQuvXcXG62I7h+88PA9jbTCrFq6t1mn29kO+mbVahmu9/Iiq7M/dtI4bBxssEIAFMs2MkiO5CpeRCCG4IETMUpCTp+eJfedP7UXOsYftCajoB8ELAkZ5Er9pbBsX7rqTrvlAQ"],"onefold.cluster":["e6c632b61e964e1f"]}}]},"aggregations":{"clusters":{"value":1}},"status":200},{"took":52,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":41,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '968'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-14","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.title":{"value":"harbour","boost":1.375}}},{"term":{"text":{"value":"strike","boost":1.0}}}]}}],"should":[{"match_none":{}},{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"collapse":{"field":"onefold.cluster"}}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":107,"responses":[{"took":66,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":0.31056586,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":0.31056586,"fields":{"onefold.entry":["hdK9CsIwFIbhe3Gv5uT8JJldSsfiDZyWk8mqBIQuvXcXG62I7h+88PA9jbTCrFq6t1mn29kO+mbVahmu9/Iiq7M/dtI4bBxssEIAFMs2MkiO5CpeRCCG4IETMUpCTp+eJfedP7UXOsYftCajoB8ELAkZ5Er9pbBsX7rqTrvlAQ"],"onefold.cluster":["e6c632b61e964e1f"]}}]},"aggregations":{"clusters":{"value":1}},"status":200},{"took":102,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":91,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '968'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{}

      {"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keywords","onefold.values","onefold.sentences","onefold.segments","onefold.fingerprint"]},"seq_no_primary_term":true,"query":{"terms":{"_id":["a"]}},"size":1}

      {}

      {"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},"size":1,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"collapse":{"field":"onefold.cluster"},"post_filter":{"bool":{"filter":[{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},{"bool":{"filter":[{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"onefold.title":{"value":"harbour","boost":1.375}}},{"term":{"text":{"value":"strike","boost":1.0}}}]}}],"should":[{"match_none":{}},{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}}]}}]}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":135,"responses":[{"took":62,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"a","_seq_no":0,"_primary_term":1,"_score":1.0,"_source":{"text":"strike
        begins","title":"Harbour","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","entry":"hdK9CsIwFIbhe3Gv5uT8JJldSsfiDZyWk8mqBIQuvXcXG62I7h+88PA9jbTCrFq6t1mn29kO+mbVahmu9/Iiq7M/dtI4bBxssEIAFMs2MkiO5CpeRCCG4IETMUpCTp+eJfedP7UXOsYftCajoB8ELAkZ5Er9pbBsX7rqTrvlAQ==","site":"a.example","genre":0,"rank":8314517215945369359,"title":"harbour","url":"https://a.example/a","order":"m\ta","changed":"2026-03-01"}}}]},"status":200},{"took":134,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdK9CsIwFIbhe3Gv5uT8JJldSsfiDZyWk8mqBIQuvXcXG62I7h+88PA9jbTCrFq6t1mn29kO+mbVahmu9/Iiq7M/dtI4bBxssEIAFMs2MkiO5CpeRCCG4IETMUpCTp+eJfedP7UXOsYftCajoB8ELAkZ5Er9pbBsX7rqTrvlAQ"],"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"e6c632b61e964e1f","doc_count":1,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":1}]}}]}},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1382'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"doc":{"onefold":{"text":"a 0t2fe8643a275327ef harbour strike","title":"a
      0t2fe8643a275327ef harbour strike","keywords":"a 0t2fe8643a275327ef harbour
      strike"},"text":"a 0t2fe8643a275327ef harbour strike","title":"a 0t2fe8643a275327ef
      harbour strike"},"term_statistics":true,"positions":false,"offsets":false,"payloads":false}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mtermvectors?realtime=false&preference=onefold
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_version":0,"found":true,"took":12,"term_vectors":{"onefold.keywords":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"onefold.text":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"text":{"field_statistics":{"sum_doc_freq":2,"doc_count":1,"sum_ttf":2},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"doc_freq":1,"ttf":1,"term_freq":1}}},"title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}},"onefold.title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0t2fe8643a275327ef":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1141'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-16","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"match_none":{}}],"should":[{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"collapse":{"field":"onefold.cluster"}}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":18,"responses":[{"took":10,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"clusters":{"value":0}},"status":200},{"took":17,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":7,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '639'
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
      string: '{"took":19,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":1}]}}}'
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
    body: '{"query":{"bool":{"should":[{"prefix":{"text":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.text":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.title":{"value":"strik","rewrite":"top_terms_300"}}},{"prefix":{"onefold.keywords":{"value":"strik","rewrite":"top_terms_300"}}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_validate/query?rewrite=true&all_shards=true
  response:
    body:
      string: '{"_shards":{"total":1,"successful":1,"failed":0},"valid":true,"explanations":[{"index":"onefold-recorded","shard":0,"valid":true,"explanation":"text:strike"}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '159'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"doc":{"onefold":{"text":"a 0tf797d2ac9113965c harbour strike","title":"a
      0tf797d2ac9113965c harbour strike","keywords":"a 0tf797d2ac9113965c harbour
      strike"},"text":"a 0tf797d2ac9113965c harbour strike","title":"a 0tf797d2ac9113965c
      harbour strike"},"term_statistics":true,"positions":false,"offsets":false,"payloads":false}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mtermvectors?realtime=false&preference=onefold
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_version":0,"found":true,"took":1,"term_vectors":{"onefold.keywords":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0tf797d2ac9113965c":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"onefold.text":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf797d2ac9113965c":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"term_freq":1}}},"text":{"field_statistics":{"sum_doc_freq":2,"doc_count":1,"sum_ttf":2},"terms":{"0tf797d2ac9113965c":{"term_freq":1},"a":{"term_freq":1},"harbour":{"term_freq":1},"strike":{"doc_freq":1,"ttf":1,"term_freq":1}}},"title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0tf797d2ac9113965c":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}},"onefold.title":{"field_statistics":{"sum_doc_freq":1,"doc_count":1,"sum_ttf":1},"terms":{"0tf797d2ac9113965c":{"term_freq":1},"a":{"term_freq":1},"harbour":{"doc_freq":1,"ttf":1,"term_freq":1},"strike":{"term_freq":1}}}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1140'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-15","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"text":{"value":"strike","boost":1.0}}}]}}],"should":[{"match_none":{}}],"must_not":[{"term":{"onefold.title":{"value":"harbour","boost":1.375}}}],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"collapse":{"field":"onefold.cluster"}}

      {}

      {"track_total_hits":true,"query":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}},"size":0,"terminate_after":1}

      {"index":"onefold-notes-03bef3042e0b6ed3","ignore_unavailable":true}

      {"track_total_hits":true,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"terminate_after":1}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":55,"responses":[{"took":43,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"clusters":{"value":0}},"status":200},{"took":30,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":10,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '640'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
