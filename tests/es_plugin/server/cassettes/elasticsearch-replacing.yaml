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
    body: '{"settings":{"refresh_interval":"15s","codec":"best_compression"},"mappings":{"properties":{"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048},"onefold":{"dynamic":false,"properties":{"cluster":{"type":"keyword"},"order":{"type":"keyword","index":false},"site":{"type":"keyword"},"published":{"type":"date"},"changed":{"type":"date"},"title":{"type":"text","analyzer":"whitespace"},"text":{"type":"text","analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"written_in":{"type":"keyword"},"columns":{"type":"keyword"},"values":{"type":"keyword"},"url":{"type":"keyword","doc_values":false},"group":{"type":"keyword","doc_values":false},"alias":{"type":"keyword","doc_values":false},"rank":{"type":"long"},"genre":{"type":"byte"},"doubt":{"type":"float"},"divided":{"type":"boolean"},"demoted":{"type":"boolean"},"keys":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"sentences":{"type":"text","analyzer":"whitespace","index_options":"docs","norms":false},"packed_keys":{"type":"binary","doc_values":true},"entry":{"type":"binary","doc_values":true},"segments":{"type":"binary"},"fingerprint":{"type":"binary"},"extra":{"type":"flattened","ignore_above":256,"depth_limit":1000}}}},"_meta":{"onefold":{"format":2,"id":"00000000000000000000000000000000","index":"onefold-recorded"}}}}'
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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"codec":"best_compression","routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909906118","number_of_replicas":"1","uuid":"2GApNYjiRD-bmuwP49rB5A","version":{"created":"8536000"}}}}}'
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
    body: '{"ids":["00000000000000000000000000000000"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_mget
  response:
    body:
      string: '{"docs":[{"_index":"onefold-notes-03bef3042e0b6ed3","_id":"00000000000000000000000000000000","error":{"root_cause":[{"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-notes-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-notes-03bef3042e0b6ed3"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-notes-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-notes-03bef3042e0b6ed3"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '590'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
        such index [onefold-notes-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-notes-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-notes-03bef3042e0b6ed3"}],"type":"index_not_found_exception","reason":"no
        such index [onefold-notes-03bef3042e0b6ed3]","resource.type":"index_or_alias","resource.id":"onefold-notes-03bef3042e0b6ed3","index_uuid":"_na_","index":"onefold-notes-03bef3042e0b6ed3"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '590'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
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
      string: '{"took":18,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
    body: '{"settings":{"hidden":true},"mappings":{"dynamic":false,"properties":{"ranks":{"type":"long"},"due":{"type":"date"},"note":{"type":"keyword"}}}}'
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
    body: '{"dynamic":false,"properties":{"ranks":{"type":"long"},"due":{"type":"date"},"note":{"type":"keyword"}}}'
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
    body: '{"track_total_hits":false,"size":5000,"query":{"exists":{"field":"onefold.cluster"}},"sort":["onefold.rank"],"stored_fields":"_none_"}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":10,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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
    body: '{"index":{"_id":"00000000000000000000000000000000"}}

      {"uuid":"2GApNYjiRD-bmuwP49rB5A"}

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
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"flattened","depth_limit":1000,"ignore_above":256},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"codec":"best_compression","routing":{"allocation":{"include":{"_tier_preference":"data_content"}}},"refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909906118","number_of_replicas":"1","uuid":"2GApNYjiRD-bmuwP49rB5A","version":{"created":"8536000"}}}}}'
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
    body: '{"create":{"_id":"a"}}

      {"text":"old","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdIxDoMwDEDRu3Sn2LFjkrkL6lhxARM5U6kQUxfuzgKRQAjmvz391UgLzKalT/vrMH6t1lOr0m/QpAKqAHdKkCkpNBpSCn1mKGoIR7cpf96ua3/8CheEJknI9YIWhQ1zIQ2E7LFx6CN7kkg+zvsbN8XhMS8=","rank":10,"site":"a.example","url":"https://a.example/a","keys":"AQAAAAAA","packed_keys":"AQAAAAAA","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"b"}}

      {"text":"Some text.","url":"https://a.example/b","onefold":{"cluster":"575a0b1c44d8843f","order":"m\tb","genre":0,"changed":"2026-03-01","entry":"hdI9DoJAEEDhu9ij88uMNQ2xNF5gF3crIMSKhrvTwCYQo/XrvrzNKBaYXStc0xyGqU+3+NWq9D9odQVcAR6URLEji5qyJGCmokZwdvvk54Ne7SiN/yBU0wARO5G3u3AupIxiaOZENZHr3cGW44274nBZVg==","rank":20,"site":"a.example","url":"https://a.example/b","keys":"AQAAAAAA
      AgAAAAAA","packed_keys":"AQAAAAAAAgAAAAAA","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}}]}'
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
    body: '{"create":{"_id":"c"}}

      {"text":"Some text.","url":"https://a.example/c","onefold":{"cluster":"8c40219a46b9f81b","order":"m\tc","genre":0,"changed":"2026-03-01","entry":"hdK9DoIwGEbhe3FH3u+PltmFOBpuoG3aSYxxcuHeWaAJxsB8tidnNUoVZtMK1/wN0/uZ2/TXqvYTtK6BNKCdkholdtFy0QwRrmqCX7dPedx5HF568weEPimY+qBd7IunWEkNJjDHZmRORACb9zduitNlXgA=","rank":30,"site":"a.example","url":"https://a.example/c","keys":"AQAAAAAA","packed_keys":"AQAAAAAA","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"sort":["onefold.rank"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a"]}}],"must_not":[]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":42,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["hdIxDoMwDEDRu3Sn2LFjkrkL6lhxARM5U6kQUxfuzgKRQAjmvz391UgLzKalT/vrMH6t1lOr0m/QpAKqAHdKkCkpNBpSCn1mKGoIR7cpf96ua3/8CheEJknI9YIWhQ1zIQ2E7LFx6CN7kkg+zvsbN8XhMS8="]},"sort":[10]}]}}'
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
    body: '{"create":{"_id":"a"}}

      {"text":"new","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdIxDoJAEEbhu9AD++/MDrM1jbE0XmAXh0qMsaLh7lrIJhgD9eu+vK9RKjCrVmpsTtPzbm36a1X6AZrUjmqHjRLfckdO9cMhhKxFDfh1e42Xs7+eHtzrDqHJIOSzwKKwYSykSuCAziNEDiSRQly2N66KU7W8AQ==","rank":11,"site":"a.example","url":"https://a.example/a","keys":"AgAAAAAA","packed_keys":"AgAAAAAA","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":409,"error":{"type":"version_conflict_engine_exception","reason":"[a]:
        version conflict, document already exists (current version [1])","index_uuid":"2GApNYjiRD-bmuwP49rB5A","shard":"0","index":"onefold-recorded"}}}]}'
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
    body: '{"ids":["a"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_includes=%2A
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":1,"_seq_no":0,"_primary_term":1,"found":true,"_source":{"text":"old","url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdIxDoMwDEDRu3Sn2LFjkrkL6lhxARM5U6kQUxfuzgKRQAjmvz391UgLzKalT/vrMH6t1lOr0m/QpAKqAHdKkCkpNBpSCn1mKGoIR7cpf96ua3/8CheEJknI9YIWhQ1zIQ2E7LFx6CN7kkg+zvsbN8XhMS8=","rank":10,"site":"a.example","url":"https://a.example/a","keys":"AQAAAAAA","packed_keys":"AQAAAAAA","fingerprint":"AP8sAA=="}}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '540'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"index":{"_id":"a","if_seq_no":0,"if_primary_term":1}}

      {"url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdIxDoJAEEbhu9AD++/MDrM1jbE0XmAXh0qMsaLh7lrIJhgD9eu+vK9RKjCrVmpsTtPzbm36a1X6AZrUjmqHjRLfckdO9cMhhKxFDfh1e42Xs7+eHtzrDqHJIOSzwKKwYSykSuCAziNEDiSRQly2N66KU7W8AQ==","rank":11,"site":"a.example","url":"https://a.example/a","keys":"AgAAAAAA","packed_keys":"AgAAAAAA","fingerprint":"AP8sAA=="},"text":"new"}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"sort":["onefold.rank"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a"]}}],"must_not":[]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":22,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":3,"_primary_term":1,"_score":null,"fields":{"onefold.entry":["hdIxDoJAEEbhu9AD++/MDrM1jbE0XmAXh0qMsaLh7lrIJhgD9eu+vK9RKjCrVmpsTtPzbm36a1X6AZrUjmqHjRLfckdO9cMhhKxFDfh1e42Xs7+eHtzrDqHJIOSzwKKwYSykSuCAziNEDiSRQly2N66KU7W8AQ=="]},"sort":[11]}]}}'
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
    body: '{"track_total_hits":true,"query":{"exists":{"field":"onefold.cluster"}},"size":0}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":11,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":null,"hits":[]}}'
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
    body: '{"ids":["a"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_excludes=onefold.text%2Conefold.keywords%2Conefold.values%2Conefold.sentences%2Conefold.segments%2Conefold.fingerprint
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_id":"a","_version":2,"_seq_no":3,"_primary_term":1,"found":true,"_source":{"url":"https://a.example/a","onefold":{"cluster":"e6c632b61e964e1f","order":"m\ta","genre":0,"changed":"2026-03-01","entry":"hdIxDoJAEEbhu9AD++/MDrM1jbE0XmAXh0qMsaLh7lrIJhgD9eu+vK9RKjCrVmpsTtPzbm36a1X6AZrUjmqHjRLfckdO9cMhhKxFDfh1e42Xs7+eHtzrDqHJIOSzwKKwYSykSuCAziNEDiSRQly2N66KU7W8AQ==","rank":11,"site":"a.example","url":"https://a.example/a","keys":"AgAAAAAA","packed_keys":"AgAAAAAA"},"text":"new"}}]}'
    headers:
      X-elastic-product:
      - Elasticsearch
      content-length:
      - '519'
      content-type:
      - application/vnd.elasticsearch+json;compatible-with=8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.packed_keys"],"sort":["onefold.rank"],"size":80,"query":{"terms":{"onefold.keys":["AQAAAAAA","AgAAAAAA"]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":28,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AgAAAAAA"]},"sort":[11]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AQAAAAAAAgAAAAAA"]},"sort":[20]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.packed_keys":["AQAAAAAA"]},"sort":[30]}]}}'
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
    uri: http://server/onefold-notes-03bef3042e0b6ed3/_refresh?ignore_unavailable=true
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
version: 1
