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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909923076","number_of_replicas":"1","uuid":"yvdyBfSsT5a6uhVmW-o1RQ","version":{"created":"137267827"}}}}}'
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
      string: '{"took":14,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]}}'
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
      string: '{"took":10,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]}}'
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

      {"uuid":"yvdyBfSsT5a6uhVmW-o1RQ"}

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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":2,"index":"onefold-recorded","id":"00000000000000000000000000000000"}},"properties":{"onefold":{"dynamic":"false","properties":{"alias":{"type":"keyword","doc_values":false},"changed":{"type":"date"},"cluster":{"type":"keyword"},"columns":{"type":"keyword"},"demoted":{"type":"boolean"},"divided":{"type":"boolean"},"doubt":{"type":"float"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary"},"genre":{"type":"byte"},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"keywords":{"type":"text","analyzer":"whitespace"},"order":{"type":"keyword","index":false},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"segments":{"type":"binary"},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false},"values":{"type":"keyword"},"written_in":{"type":"keyword"}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"codec":"best_compression","refresh_interval":"15s","number_of_shards":"1","provided_name":"onefold-recorded","creation_date":"1798909923076","number_of_replicas":"1","uuid":"yvdyBfSsT5a6uhVmW-o1RQ","version":{"created":"137267827"}}}}}'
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
    body: '{"create":{"_id":"p1"}}

      {"text":"start","url":"https://a.example/p1","onefold":{"cluster":"cc49fdcc510be364","order":"a\tp1","genre":0,"changed":"2026-03-01","entry":"g4ZRgSE8ZGDBlaiXWpGYW5CTqg+WxAwtuAICwWama2Csa2CIEk6JaSkWSclmBgbmiUbGhqZp8HAzNzYzMLIwtzQ1NTUwMzA2NjA3QQ/KorQgL6MQjzwTZws8oZqcbGKZlpKcbGpokJRqbGYCD2UsNtSiJlBYwCYq1QIA","rank":7360287955506033074,"site":"a.example","url":"https://a.example/p1","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"p2"}}

      {"text":"end","url":"https://a.example/p2","onefold":{"cluster":"cc49fdcc510be364","order":"c\tp2","group":"cc49fdcc510be364","genre":0,"doubt":0.25,"changed":"2026-03-01","entry":"hdK7CgIxEAXQf7Ffncwrs7WNWIo/sOZRqSxWNvvvG0QTX2gzBCYkcO69G41YZR5cwzJdh9N4TKvb8lOrXvjDph1QB+7FKatGC0EiesnstLpZL8ZCZZA5ISiHd8pL3m1xvznz2n6ohsB9juULB4dEylXZkwKa70UEFIjAc+skuqcQvEytxF/eq6VGaWmExTQD","rank":8958453584381530584,"site":"a.example","url":"https://a.example/p2","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"p4"}}

      {"text":"end","url":"https://a.example/p4","onefold":{"cluster":"cc49fdcc510be364","order":"b\tp4","group":"cc49fdcc510be364","genre":0,"doubt":0.25,"changed":"2026-03-01","entry":"hdI5DgIxDAXQu9AP2I6XpKZBlIgLzGSpAI2oaObugxAkbILali29/+9GI1eZB1e/zJf+OB7y6jb81KoLf9i0A9cBvjgV1eRjlEQmhVGrmxEyenDiiT1BMKZ3ynPZbWm/OfHa/1CNkUNJ1xcIQ3bKVdmcAnkLIgIKzoFx6yThUwgmUyvxl3u11CQtjWExzQ==","rank":7214180358248209742,"site":"a.example","url":"https://a.example/p4","fingerprint":"AP8sAA=="}}

      {"create":{"_id":"p3"}}

      {"text":"end","url":"https://a.example/p3","onefold":{"cluster":"cc49fdcc510be364","order":"b\tp3","group":"cc49fdcc510be364","genre":0,"doubt":0.25,"changed":"2026-03-01","entry":"hdI7DgIxDATQu9AvOHE8TmoaRIm4wG4+FaAVFc3enRWChJ+gtjWWnuduNHKVeXD1y3zpj+Mhr27DT6268IcNHXFH5sWpAMnHKMmqFGdQ3UASSMUTABVYr+ad8lx2W7vfnNza/1CN0YWS5hOGhsxwVVkZNMcGESEQM6lrnbTm6QkqUyvxl7xaaivtG8NiugI=","rank":6059075806667562871,"site":"a.example","url":"https://a.example/p3","fingerprint":"AP8sAA=="}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_bulk?filter_path=items.%2A.status%2Citems.%2A.error
  response:
    body:
      string: '{"items":[{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}},{"create":{"status":201}}]}'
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
      string: '{"took":37,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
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
    body: '{"query":{"bool":{"should":[{"regexp":{"text":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.text":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.title":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.keywords":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_validate/query?rewrite=true&all_shards=true
  response:
    body:
      string: '{"_shards":{"total":1,"successful":1,"failed":0},"valid":true,"explanations":[{"index":"onefold-recorded","shard":0,"valid":true,"explanation":"text:end"}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '156'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"doc":{"onefold":{"text":"a 0tf66d8cc5d275f416 end","title":"a
      0tf66d8cc5d275f416 end","keywords":"a 0tf66d8cc5d275f416 end"},"text":"a 0tf66d8cc5d275f416
      end","title":"a 0tf66d8cc5d275f416 end"},"term_statistics":true,"positions":false,"offsets":false,"payloads":false}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mtermvectors?realtime=false&preference=onefold
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_version":0,"found":true,"took":1,"term_vectors":{"onefold.keywords":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"onefold.text":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"text":{"field_statistics":{"sum_doc_freq":4,"doc_count":4,"sum_ttf":4},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"doc_freq":3,"ttf":3,"term_freq":1}}},"title":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"onefold.title":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '953'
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
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"text":{"value":"end","boost":1.0}}}]}}],"should":[{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{"clusters":{"cardinality":{"field":"onefold.cluster","precision_threshold":10000}}},"collapse":{"field":"onefold.cluster"}}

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
      string: '{"took":60,"responses":[{"took":53,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.16212496,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":0.16212496,"fields":{"onefold.entry":["hdK7CgIxEAXQf7Ffncwrs7WNWIo/sOZRqSxWNvvvG0QTX2gzBCYkcO69G41YZR5cwzJdh9N4TKvb8lOrXvjDph1QB+7FKatGC0EiesnstLpZL8ZCZZA5ISiHd8pL3m1xvznz2n6ohsB9juULB4dEylXZkwKa70UEFIjAc+skuqcQvEytxF/eq6VGaWmExTQD"],"onefold.cluster":["cc49fdcc510be364"]}}]},"aggregations":{"clusters":{"value":1}},"status":200},{"took":28,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":30,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '988'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{}

      {"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keywords","onefold.values","onefold.sentences","onefold.segments","onefold.fingerprint"]},"seq_no_primary_term":true,"query":{"terms":{"_id":["p2"]}},"size":1}

      {}

      {"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":1,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"collapse":{"field":"onefold.cluster"},"post_filter":{"bool":{"filter":[{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},{"bool":{"filter":[{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"text":{"value":"end","boost":1.0}}}]}}],"should":[{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}}]}}]}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":53,"responses":[{"took":36,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p2","_seq_no":1,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p2","onefold":{"cluster":"cc49fdcc510be364","entry":"hdK7CgIxEAXQf7Ffncwrs7WNWIo/sOZRqSxWNvvvG0QTX2gzBCYkcO69G41YZR5cwzJdh9N4TKvb8lOrXvjDph1QB+7FKatGC0EiesnstLpZL8ZCZZA5ISiHd8pL3m1xvznz2n6ohsB9juULB4dEylXZkwKa70UEFIjAc+skuqcQvEytxF/eq6VGaWmExTQD","site":"a.example","genre":0,"doubt":0.25,"rank":8958453584381530584,"url":"https://a.example/p2","order":"c\tp2","group":"cc49fdcc510be364","changed":"2026-03-01"}}}]},"status":200},{"took":39,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI7DgIxDATQu9AvOHE8TmoaRIm4wG4+FaAVFc3enRWChJ+gtjWWnuduNHKVeXD1y3zpj+Mhr27DT6268IcNHXFH5sWpAMnHKMmqFGdQ3UASSMUTABVYr+ad8lx2W7vfnNza/1CN0YWS5hOGhsxwVVkZNMcGESEQM6lrnbTm6QkqUyvxl7xaaivtG8NiugI"],"onefold.cluster":["cc49fdcc510be364"]},"sort":["b\tp3"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1420'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keywords","onefold.values","onefold.sentences","onefold.segments","onefold.fingerprint"]},"seq_no_primary_term":true,"query":{"terms":{"_id":["p3"]}},"size":1}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":23,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p3","_seq_no":3,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p3","onefold":{"cluster":"cc49fdcc510be364","entry":"hdI7DgIxDATQu9AvOHE8TmoaRIm4wG4+FaAVFc3enRWChJ+gtjWWnuduNHKVeXD1y3zpj+Mhr27DT6268IcNHXFH5sWpAMnHKMmqFGdQ3UASSMUTABVYr+ad8lx2W7vfnNza/1CN0YWS5hOGhsxwVVkZNMcGESEQM6lrnbTm6QkqUyvxl7xaaivtG8NiugI=","site":"a.example","genre":0,"doubt":0.25,"rank":6059075806667562871,"url":"https://a.example/p3","order":"b\tp3","group":"cc49fdcc510be364","changed":"2026-03-01"}}}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '669'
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
      string: '{"took":16,"timed_out":false,"terminated_early":true,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[]},"aggregations":{"values":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"","doc_count":4}]}}}'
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
    body: '{"query":{"bool":{"should":[{"regexp":{"text":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.text":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.title":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}},{"regexp":{"onefold.keywords":{"value":"\"end\"[^!-@]{0,4}","rewrite":"top_terms_300"}}}]}}}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_validate/query?rewrite=true&all_shards=true
  response:
    body:
      string: '{"_shards":{"total":1,"successful":1,"failed":0},"valid":true,"explanations":[{"index":"onefold-recorded","shard":0,"valid":true,"explanation":"text:end"}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '156'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"docs":[{"doc":{"onefold":{"text":"a 0tf66d8cc5d275f416 end","title":"a
      0tf66d8cc5d275f416 end","keywords":"a 0tf66d8cc5d275f416 end"},"text":"a 0tf66d8cc5d275f416
      end","title":"a 0tf66d8cc5d275f416 end"},"term_statistics":true,"positions":false,"offsets":false,"payloads":false}]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mtermvectors?realtime=false&preference=onefold
  response:
    body:
      string: '{"docs":[{"_index":"onefold-recorded","_version":0,"found":true,"took":1,"term_vectors":{"onefold.keywords":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"onefold.text":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"text":{"field_statistics":{"sum_doc_freq":4,"doc_count":4,"sum_ttf":4},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"doc_freq":3,"ttf":3,"term_freq":1}}},"title":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}},"onefold.title":{"field_statistics":{"sum_doc_freq":0,"doc_count":0,"sum_ttf":0},"terms":{"0tf66d8cc5d275f416":{"term_freq":1},"a":{"term_freq":1},"end":{"term_freq":1}}}}}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '953'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"preference":"onefold-3","search_type":"dfs_query_then_fetch"}

      {"track_total_hits":true,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"boosting":{"positive":{"bool":{"must":[{"bool":{"should":[{"term":{"text":{"value":"end","boost":1.0}}}]}}],"should":[{"match_none":{}}],"must_not":[],"filter":[{"exists":{"field":"onefold.cluster"}}]}},"negative":{"terms":{"onefold.demoted":[true]}},"negative_boost":0.1}},"size":25,"seq_no_primary_term":true,"aggs":{}}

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
      string: '{"took":25,"responses":[{"took":24,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":3,"relation":"eq"},"max_score":0.16212496,"hits":[{"_index":"onefold-recorded","_seq_no":1,"_primary_term":1,"_score":0.16212496,"fields":{"onefold.entry":["hdK7CgIxEAXQf7Ffncwrs7WNWIo/sOZRqSxWNvvvG0QTX2gzBCYkcO69G41YZR5cwzJdh9N4TKvb8lOrXvjDph1QB+7FKatGC0EiesnstLpZL8ZCZZA5ISiHd8pL3m1xvznz2n6ohsB9juULB4dEylXZkwKa70UEFIjAc+skuqcQvEytxF/eq6VGaWmExTQD"]}},{"_index":"onefold-recorded","_seq_no":2,"_primary_term":1,"_score":0.16212496,"fields":{"onefold.entry":["hdI5DgIxDAXQu9AP2I6XpKZBlIgLzGSpAI2oaObugxAkbILali29/+9GI1eZB1e/zJf+OB7y6jb81KoLf9i0A9cBvjgV1eRjlEQmhVGrmxEyenDiiT1BMKZ3ynPZbWm/OfHa/1CNkUNJ1xcIQ3bKVdmcAnkLIgIKzoFx6yThUwgmUyvxl3u11CQtjWExzQ"]}},{"_index":"onefold-recorded","_seq_no":3,"_primary_term":1,"_score":0.16212496,"fields":{"onefold.entry":["hdI7DgIxDATQu9AvOHE8TmoaRIm4wG4+FaAVFc3enRWChJ+gtjWWnuduNHKVeXD1y3zpj+Mhr27DT6268IcNHXFH5sWpAMnHKMmqFGdQ3UASSMUTABVYr+ad8lx2W7vfnNza/1CN0YWS5hOGhsxwVVkZNMcGESEQM6lrnbTm6QkqUyvxl7xaaivtG8NiugI"]}}]},"status":200},{"took":14,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200},{"took":23,"timed_out":false,"terminated_early":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":0,"relation":"eq"},"max_score":null,"hits":[]},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1514'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{}

      {"track_total_hits":false,"_source":{"excludes":["onefold.text","onefold.keywords","onefold.values","onefold.sentences","onefold.segments","onefold.fingerprint"]},"seq_no_primary_term":true,"query":{"terms":{"_id":["p4"]}},"size":1}

      {}

      {"track_total_hits":false,"stored_fields":"_none_","docvalue_fields":["onefold.entry"],"query":{"terms":{"onefold.cluster":["cc49fdcc510be364"]}},"size":3,"sort":["onefold.order"],"aggs":{"clusters":{"terms":{"field":"onefold.cluster","size":1,"execution_hint":"map"},"aggs":{"sites":{"terms":{"field":"onefold.site","size":1000,"execution_hint":"map"}}}}},"post_filter":{"terms":{"_id":["p2","p4","p3"]}}}

      '
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_msearch
  response:
    body:
      string: '{"took":58,"responses":[{"took":43,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":1.0,"hits":[{"_index":"onefold-recorded","_id":"p4","_seq_no":2,"_primary_term":1,"_score":1.0,"_source":{"text":"end","url":"https://a.example/p4","onefold":{"cluster":"cc49fdcc510be364","entry":"hdI5DgIxDAXQu9AP2I6XpKZBlIgLzGSpAI2oaObugxAkbILali29/+9GI1eZB1e/zJf+OB7y6jb81KoLf9i0A9cBvjgV1eRjlEQmhVGrmxEyenDiiT1BMKZ3ynPZbWm/OfHa/1CNkUNJ1xcIQ3bKVdmcAnkLIgIKzoFx6yThUwgmUyvxl3u11CQtjWExzQ==","site":"a.example","genre":0,"doubt":0.25,"rank":7214180358248209742,"url":"https://a.example/p4","order":"b\tp4","group":"cc49fdcc510be364","changed":"2026-03-01"}}}]},"status":200},{"took":48,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI7DgIxDATQu9AvOHE8TmoaRIm4wG4+FaAVFc3enRWChJ+gtjWWnuduNHKVeXD1y3zpj+Mhr27DT6268IcNHXFH5sWpAMnHKMmqFGdQ3UASSMUTABVYr+ad8lx2W7vfnNza/1CN0YWS5hOGhsxwVVkZNMcGESEQM6lrnbTm6QkqUyvxl7xaaivtG8NiugI"]},"sort":["b\tp3"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdI5DgIxDAXQu9AP2I6XpKZBlIgLzGSpAI2oaObugxAkbILali29/+9GI1eZB1e/zJf+OB7y6jb81KoLf9i0A9cBvjgV1eRjlEQmhVGrmxEyenDiiT1BMKZ3ynPZbWm/OfHa/1CNkUNJ1xcIQ3bKVdmcAnkLIgIKzoFx6yThUwgmUyvxl3u11CQtjWExzQ"]},"sort":["b\tp4"]},{"_index":"onefold-recorded","_score":null,"fields":{"onefold.entry":["hdK7CgIxEAXQf7Ffncwrs7WNWIo/sOZRqSxWNvvvG0QTX2gzBCYkcO69G41YZR5cwzJdh9N4TKvb8lOrXvjDph1QB+7FKatGC0EiesnstLpZL8ZCZZA5ISiHd8pL3m1xvznz2n6ohsB9juULB4dEylXZkwKa70UEFIjAc+skuqcQvEytxF/eq6VGaWmExTQD"]},"sort":["c\tp2"]}]},"aggregations":{"clusters":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"cc49fdcc510be364","doc_count":4,"sites":{"doc_count_error_upper_bound":0,"sum_other_doc_count":0,"buckets":[{"key":"a.example","doc_count":4}]}}]}},"status":200}]}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1949'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
