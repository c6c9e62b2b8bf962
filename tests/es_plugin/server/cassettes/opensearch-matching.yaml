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
    body: '{"settings":{"number_of_shards":1,"refresh_interval":"15s","auto_expand_replicas":"0-1"},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword"},"site":{"type":"keyword"},"published":{"type":"date"},"title":{"type":"text","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"rank":{"type":"long"},"reason":{"type":"byte"},"nature":{"type":"byte"},"share":{"type":"float"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"segments":{"type":"binary","doc_values":true},"fingerprint":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false}}}}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896145202","number_of_replicas":"0","uuid":"4bOG_k8AQJS855YCuodgaQ","version":{"created":"137267827"}}}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1356'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"create":{"_id":"a"}}

      {"text":"strike begins","title":"Harbour","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","group":null,"reason":0,"nature":0,"share":0.0,"entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJIYXJib3VyIiwic2l0ZSI6ImEuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6Ijc3MTM2ZWZlYzUxNmY4NDAiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","rank":8314517215945369359,"site":"a.example","published":null,"url":"https://a.example/a","canonical":null,"next":null,"extra":null,"fields":null,"keys":null,"packed_keys":null,"segments":null,"sentences":null,"fingerprint":"AP8sAA==","title":"harbour","text":"strike
      begins"}}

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
      string: '{"_shards":{"total":1,"successful":1,"failed":0}}'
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
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"should":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"harbour","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"harbour","boost":1.0}}}]}},{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"strike","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"strike","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}],"should":{"bool":{"must":{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"harbour
      strike","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"harbour strike","boost":1.0}}}]}},"boost":2.0}}}},{"bool":{"must":[{"multi_match":{"query":"harbour","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}},{"multi_match":{"query":"strike","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}}],"must_not":[],"filter":[{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}]}}]}},"post_filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"size":110,"aggs":{"shown":{"filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}}},"loose":{"filter":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}}},"collapse":{"field":"onefold.cluster"}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-14&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":49,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":0.5230583,"hits":[{"_index":"onefold-recorded","_score":0.5230583,"fields":{"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJIYXJib3VyIiwic2l0ZSI6ImEuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6Ijc3MTM2ZWZlYzUxNmY4NDAiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9"],"onefold.cluster":["e6c632b61e964e1f"]}}]},"aggregations":{"shown":{"doc_count":1,"clusters":{"value":1}},"loose":{"doc_count":0}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '777'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keys","onefold.sentences","onefold.packed_keys","onefold.segments","onefold.fingerprint"]},"query":{"terms":{"onefold.cluster":["e6c632b61e964e1f"]}},"size":1,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"collapse":{"field":"onefold.cluster"},"post_filter":{"bool":{"filter":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"harbour","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"harbour","boost":1.0}}}]}},{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"strike","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"strike","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":20,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_id":"a","_score":null,"_source":{"text":"strike
        begins","title":"Harbour","url":"https://a.example/a","onefold":{"next":null,"cluster":"e6c632b61e964e1f","reason":0,"nature":0,"published":null,"canonical":null,"title":"harbour","url":"https://a.example/a","entry":"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJIYXJib3VyIiwic2l0ZSI6ImEuZXhhbXBsZSIsInB1Ymxpc2hlZCI6IiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6Ijc3MTM2ZWZlYzUxNmY4NDAiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiZTZjNjMyYjYxZTk2NGUxZiIsImNvcmUiOjgzMTQ1MTcyMTU5NDUzNjkzNTl9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiZTZjNjMyYjYxZTk2NGUxZiIsInZlcnNpb24iOm51bGx9","site":"a.example","extra":null,"rank":8314517215945369359,"share":0.0,"fields":null,"order":"m\ta","group":null}},"fields":{"onefold.cluster":["e6c632b61e964e1f"]},"sort":["m\ta"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"e6c632b61e964e1f","doc_count":1,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":1}]}}]}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1295'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"should":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"harbour
      strike","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"harbour strike","boost":1.0}}}]}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},{"bool":{"must":[{"multi_match":{"query":"harbour
      strike","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}}],"must_not":[],"filter":[{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}]}}]}},"post_filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"size":110,"aggs":{"shown":{"filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}}},"loose":{"filter":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}}},"collapse":{"field":"onefold.cluster"}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-16&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"shown":{"doc_count":0,"clusters":{"value":0}},"loose":{"doc_count":0}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '212'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"bool":{"should":[{"bool":{"must":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"strike","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"strike","boost":1.0}}}]}}],"must_not":[{"bool":{"should":[{"match_phrase":{"onefold.title":{"query":"harbour","boost":3.0}}},{"match_phrase":{"onefold.text":{"query":"harbour","boost":1.0}}}]}}],"filter":[{"exists":{"field":"onefold.cluster"}}]}},{"bool":{"must":[{"multi_match":{"query":"strike","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"all"}}],"must_not":[{"multi_match":{"query":"harbour","fields":["title^3.0","text"],"type":"phrase","lenient":true,"zero_terms_query":"none"}}],"filter":[{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}]}}]}},"post_filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"size":110,"aggs":{"shown":{"filter":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}}]}},"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}}},"loose":{"filter":{"bool":{"must_not":{"exists":{"field":"onefold.cluster"}}}}}},"collapse":{"field":"onefold.cluster"}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false&preference=onefold-15&search_type=dfs_query_then_fetch
  response:
    body:
      string: '{"took":2,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"shown":{"doc_count":0,"clusters":{"value":0}},"loose":{"doc_count":0}}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '212'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
