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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909925846","number_of_replicas":"1","uuid":"RkXY7MZMTMmBztytKURkkw","version":{"created":"137267827"}}}}}'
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0,"aggs":{"joined":{"filter":{"bool":{"filter":{"exists":{"field":"onefold.group"}},"must_not":{"terms":{"onefold.divided":[true]}}}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}}}},"divided":{"filter":{"terms":{"onefold.divided":[true]}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}},"count":{"cardinality":{"field":"onefold.cluster"}}}},"no_text":{"filter":{"terms":{"onefold.genre":[1]}}},"doubtful":{"filter":{"range":{"onefold.doubt":{"gt":0}}}},"sites":{"terms":{"field":"onefold.site","size":20,"missing":""},"aggs":{"joined":{"filter":{"bool":{"filter":{"exists":{"field":"onefold.group"}},"must_not":{"terms":{"onefold.divided":[true]}}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":80,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"no_text":{"doc_count":0},"joined":{"doc_count":0,"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}},"divided":{"doc_count":0,"count":{"value":0},"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}},"doubtful":{"doc_count":0},"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '545'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"aggs":{"marks":{"cardinality":{"field":"ranks"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":0,"timed_out":false,"_shards":{"total":0,"successful":0,"skipped":0,"failed":0},"hits":{"max_score":0.0,"hits":[]}}'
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
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.genre":[1]}},"sort":["onefold.rank"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":22,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"filter":[{"range":{"onefold.doubt":{"gt":0}}},{"exists":{"field":"onefold.group"}}]}},"sort":[{"onefold.doubt":"desc"},"onefold.rank"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":24,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
      string: '{"took":10,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
      string: '{"took":17,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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

      {"uuid":"RkXY7MZMTMmBztytKURkkw"}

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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909925846","number_of_replicas":"1","uuid":"RkXY7MZMTMmBztytKURkkw","version":{"created":"137267827"}}}}}'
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

      {"index":{"_id":"00000000000000000000000000000001"}}

      {"ranks":[1750931686289589506],"early":true}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":201}},{"index":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '61'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"a"}}

      {"text":"Some text.","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdI7CoNAFIXhvaQ3zn3q1DbBMriBUe5UKmJl495N4QwYJKn/4sDHOY1Chkla4WlbmJbRynBrlfsfNC0cFQ4uSiwwYNWLRTZHhFmtJvi0CkE8C6kn8d+Qa3y32L1mbuofpqaDEvYK5pUNYja+Wdiv90ys02M/AA==","rank":8314517215945369359,"site":"a.example","url":"https://a.example/a","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"weak"}}

      {"text":"Some text.","url":"https://b.example/weak","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tweak","group":"e6c632b61e964e1f","genre":0,"doubt":0.5,"changed":"2026-03-01","entry":"hdK7DsIwDAXQf2EvxM/GMwtiRPxAUzkLFCEWuvTfYSgJL8Fsy5bOvbPR1btDsXmApaWP3XA++moef4qVlT902gRqArxYsUCPbRLP7IEIi52SSdDIUcgskArxO+cl77a435x4HX/IuvZKmBTclB1ykY4E9+8tghgLqZFY7SXCUxAy1R5/OVd6LTWPYTHdAA==","rank":6395068485399036534,"site":"b.example","url":"https://b.example/weak","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"strong"}}

      {"text":"Some text.","url":"https://b.example/strong","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tstrong","group":"e6c632b61e964e1f","genre":0,"doubt":0.12,"changed":"2026-03-01","entry":"hdI7DsIwEATQu9AHvF/bNQ2iRFwAR+uKAAopaHJ3UhCbn6Af7Upv5mF0HfrzVNysM5Olpd0O3eVoqxL4VCuhP3zaOGocvHixQIs+iWU2R4TFTzh4xwFUlEW9J+J30j7vtrjfnHgdfuiatkqYFCwqG+SiHQim7x5BIgtpJIl1mwhPZQQvY13zl4Nl3YC1lm4x3gE=","rank":5487048165645677334,"site":"b.example","url":"https://b.example/strong","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"merged"}}

      {"text":"Some text.","url":"https://a.example/merged","onefold":{"cluster":"e6c632b61e964e1f","order":"m\tmerged","group":"e6c632b61e964e1f","genre":0,"changed":"2026-03-01","entry":"hdK7DsIwDAXQf2EvxO9kZkGMiB9oK2eiCDGx9N8pEknLQ7BbtnzufRpN+T5+KjqFrF37rR0uJ9/UgU+1OvSHT5tATYAXLxbo0TrxzB6IsPrFyIJqAhSIQYXZ3kmv+bDH4+7M2/hD17VXwk7Bk7JDrtqRYLpuCJJYSBNJmruJtgxjnLv8Zd2y2yWTYTXeAQ==","rank":8845267513034165447,"site":"a.example","url":"https://a.example/merged","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"wall"}}

      {"text":"Some text.","url":"https://a.example/wall","onefold":{"cluster":"30991e2f06888a05","order":"m\twall","genre":1,"demoted":true,"changed":"2026-03-01","entry":"hdI9CsJAEAXgu9hH52dnMlvbiGXwAqvMVhsRG21ydy02C4mi8Lp5MPDxqtEjldJsZrC09Wcab8V39fwp1ip/6LQD7gAXVkHwQv1ZPAcHZmp22AtERjUli/IO6JrznocjnQ7XsLcfsgwxolMGNbME0qS/fqhrxGk515l53Ewv","rank":1750931686289589506,"site":"a.example","url":"https://a.example/wall","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '141'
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

      {"index":{"_id":"00000000000000000000000000000001"}}

      {"ranks":[1750931686289589506]}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"index":{"status":200}},{"index":{"status":200}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '61'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0,"aggs":{"joined":{"filter":{"bool":{"filter":{"exists":{"field":"onefold.group"}},"must_not":{"terms":{"onefold.divided":[true]}}}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}}}},"divided":{"filter":{"terms":{"onefold.divided":[true]}},"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":10000}},"count":{"cardinality":{"field":"onefold.cluster"}}}},"no_text":{"filter":{"terms":{"onefold.genre":[1]}}},"doubtful":{"filter":{"range":{"onefold.doubt":{"gt":0}}}},"sites":{"terms":{"field":"onefold.site","size":20,"missing":""},"aggs":{"joined":{"filter":{"bool":{"filter":{"exists":{"field":"onefold.group"}},"must_not":{"terms":{"onefold.divided":[true]}}}}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":86,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":5,"relation":"eq"},"max_score":null,"hits":[]},"aggregations":{"no_text":{"doc_count":1},"joined":{"doc_count":3,"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"e6c632b61e964e1f","doc_count":3}]}},"divided":{"doc_count":0,"count":{"value":0},"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[]}},"doubtful":{"doc_count":2},"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":3,"joined":{"doc_count":1}},{"key":"b.example","doc_count":2,"joined":{"doc_count":2}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '726'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.site"],"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},"collapse":{"field":"onefold.cluster"},"sort":["onefold.order"],"size":1,"aggs":{"members":{"filter":{"bool":{"must_not":[{"exists":{"field":"onefold.group"}},{"terms":{"onefold.divided":[true]}}]}},"aggs":{"sites":{"terms":{"field":"onefold.site","size":20,"missing":"","include":["a.example","b.example"]}}}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":49,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.site":["a.example"],"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]},"aggregations":{"members":{"doc_count":1,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":1}]}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '418'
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
    body: '{"track_total_hits":false,"query":{"bool":{"filter":[{"exists":{"field":"ranks"}}],"must_not":{"range":{"due":{"gt":"now"}}}}},"size":0,"aggs":{"marks":{"cardinality":{"field":"ranks"}}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_search?allow_partial_search_results=false&ignore_unavailable=true
  response:
    body:
      string: '{"took":32,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"marks":{"value":1}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '186'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.genre":[1]}},"sort":["onefold.rank"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":18,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI9CsJAEAXgu9hH52dnMlvbiGXwAqvMVhsRG21ydy02C4mi8Lp5MPDxqtEjldJsZrC09Wcab8V39fwp1ip/6LQD7gAXVkHwQv1ZPAcHZmp22AtERjUli/IO6JrznocjnQ7XsLcfsgwxolMGNbME0qS/fqhrxGk515l53Ewv"]},"sort":[1750931686289589506]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '397'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["30991e2f06888a05"]}},"sort":["onefold.order"],"collapse":{"field":"onefold.cluster"},"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":26,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI9CsJAEAXgu9hH52dnMlvbiGXwAqvMVhsRG21ydy02C4mi8Lp5MPDxqtEjldJsZrC09Wcab8V39fwp1ip/6LQD7gAXVkHwQv1ZPAcHZmp22AtERjUli/IO6JrznocjnQ7XsLcfsgwxolMGNbME0qS/fqhrxGk515l53Ewv"],"onefold.cluster":["30991e2f06888a05"]},"sort":["m\twall"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '426'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"filter":[{"range":{"onefold.doubt":{"gt":0}}},{"exists":{"field":"onefold.group"}}]}},"sort":[{"onefold.doubt":"desc"},"onefold.rank"],"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":33,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdK7DsIwDAXQf2EvxM/GMwtiRPxAUzkLFCEWuvTfYSgJL8Fsy5bOvbPR1btDsXmApaWP3XA++moef4qVlT902gRqArxYsUCPbRLP7IEIi52SSdDIUcgskArxO+cl77a435x4HX/IuvZKmBTclB1ykY4E9+8tghgLqZFY7SXCUxAy1R5/OVd6LTWPYTHdAA"]},"sort":[0.5,6395068485399036534]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI7DsIwEATQu9AHvF/bNQ2iRFwAR+uKAAopaHJ3UhCbn6Af7Upv5mF0HfrzVNysM5Olpd0O3eVoqxL4VCuhP3zaOGocvHixQIs+iWU2R4TFTzh4xwFUlEW9J+J30j7vtrjfnHgdfuiatkqYFCwqG+SiHQim7x5BIgtpJIl1mwhPZQQvY13zl4Nl3YC1lm4x3gE"]},"sort":[0.12,5487048165645677334]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '728'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f","e6c632b61e964e1f"]}},"sort":["onefold.order"],"collapse":{"field":"onefold.cluster"},"size":20}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":15,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI7CoNAFIXhvaQ3zn3q1DbBMriBUe5UKmJl495N4QwYJKn/4sDHOY1Chkla4WlbmJbRynBrlfsfNC0cFQ4uSiwwYNWLRTZHhFmtJvi0CkE8C6kn8d+Qa3y32L1mbuofpqaDEvYK5pUNYja+Wdiv90ys02M/AA"],"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '413'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
