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
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896143597","number_of_replicas":"0","uuid":"dYwma2PNR8yklJCM9aXEGA","version":{"created":"137267827"}}}}}'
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
    body: "{\"create\":{\"_id\":\"a\"}}\n{\"text\":\"Text \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"cluster\":\"575a0b1c44d8843f\",\"order\":\"m\\ta\",\"group\":null,\"reason\":21,\"nature\":2,\"share\":0.75,\"entry\":\"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJUaXRsZSIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIyMDI2LTAzLTAxVDA4OjMwOjAwWiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjgzYWUyYzA3NWIxMTBkMGMiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiNTc1YTBiMWM0NGQ4ODQzZiIsImNvcmUiOjMxNDcxNzc4MjI2MjI4NTk4MDcsInJlYXNvbiI6MjEsInNoYXJlIjowLjc1LCJuYXR1cmUiOjJ9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiNTc1YTBiMWM0NGQ4ODQzZiIsInZlcnNpb24iOm51bGx9\",\"rank\":8314517215945369359,\"site\":\"a.example\",\"published\":\"2026-03-01T08:30:00Z\",\"url\":\"https://a.example/a\",\"canonical\":\"https://b.example/\",\"next\":null,\"extra\":{\"tags\":[\"x\",1],\"by\":{\"n\":null}},\"fields\":null,\"keys\":null,\"packed_keys\":null,\"segments\":null,\"sentences\":null,\"fingerprint\":\"AP8sAA==\",\"title\":\"title\",\"text\":\"
      text \u6587 \u6587\u672C \u672C\"}}\n"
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
    body: null
    headers: {}
    method: GET
    uri: http://server/onefold-recorded
  response:
    body:
      string: '{"onefold-recorded":{"aliases":{},"mappings":{"_meta":{"onefold":{"format":1,"fields":["text","title","url"]}},"properties":{"onefold":{"dynamic":"false","properties":{"cluster":{"type":"keyword"},"entry":{"type":"binary","doc_values":true},"extra":{"type":"object","enabled":false},"fingerprint":{"type":"binary","doc_values":true},"group":{"type":"keyword","doc_values":false},"keys":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"nature":{"type":"byte"},"order":{"type":"keyword"},"packed_keys":{"type":"binary","doc_values":true},"published":{"type":"date"},"rank":{"type":"long"},"reason":{"type":"byte"},"segments":{"type":"binary","doc_values":true},"sentences":{"type":"text","index_options":"docs","norms":false,"analyzer":"whitespace"},"share":{"type":"float"},"site":{"type":"keyword"},"text":{"type":"text","analyzer":"whitespace"},"title":{"type":"text","analyzer":"whitespace"},"url":{"type":"keyword","doc_values":false}}},"text":{"type":"text"},"title":{"type":"text"},"url":{"type":"keyword","ignore_above":2048}}},"settings":{"index":{"replication":{"type":"DOCUMENT"},"refresh_interval":"15s","number_of_shards":"1","auto_expand_replicas":"0-1","provided_name":"onefold-recorded","creation_date":"1798896143597","number_of_replicas":"0","uuid":"dYwma2PNR8yklJCM9aXEGA","version":{"created":"137267827"}}}}}'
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
    body: '{"track_total_hits":false,"size":5000,"stored_fields":"_none_","docvalue_fields":["onefold.entry","onefold.fingerprint"],"seq_no_primary_term":true,"query":{"bool":{"filter":[{"exists":{"field":"onefold.cluster"}},{"terms":{"_id":["a","unknown"]}}]}},"sort":["onefold.rank"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_search?allow_partial_search_results=false
  response:
    body:
      string: '{"took":109,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"max_score":null,"hits":[{"_index":"onefold-recorded","_seq_no":0,"_primary_term":1,"_score":null,"fields":{"onefold.fingerprint":["AP8sAA"],"onefold.entry":["eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJUaXRsZSIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIyMDI2LTAzLTAxVDA4OjMwOjAwWiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjgzYWUyYzA3NWIxMTBkMGMiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiNTc1YTBiMWM0NGQ4ODQzZiIsImNvcmUiOjMxNDcxNzc4MjI2MjI4NTk4MDcsInJlYXNvbiI6MjEsInNoYXJlIjowLjc1LCJuYXR1cmUiOjJ9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiNTc1YTBiMWM0NGQ4ODQzZiIsInZlcnNpb24iOm51bGx9"]},"sort":[8314517215945369359]}]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '805'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
- request:
    body: '{"ids":["a","unknown"]}'
    headers: {}
    method: POST
    uri: http://server/onefold-recorded/_mget?_source_excludes=onefold.text%2Conefold.keys%2Conefold.sentences%2Conefold.packed_keys%2Conefold.segments%2Conefold.fingerprint
  response:
    body:
      string: "{\"docs\":[{\"_index\":\"onefold-recorded\",\"_id\":\"a\",\"_version\":1,\"_seq_no\":0,\"_primary_term\":1,\"found\":true,\"_source\":{\"text\":\"Text
        \u6587\u672C\",\"title\":\"Title\",\"url\":\"https://a.example/a\",\"onefold\":{\"next\":null,\"cluster\":\"575a0b1c44d8843f\",\"reason\":21,\"nature\":2,\"published\":\"2026-03-01T08:30:00Z\",\"canonical\":\"https://b.example/\",\"title\":\"title\",\"url\":\"https://a.example/a\",\"entry\":\"eyJpZCI6ImEiLCJ1cmwiOiJodHRwczovL2EuZXhhbXBsZS9hIiwidGl0bGUiOiJUaXRsZSIsInNpdGUiOiJhLmV4YW1wbGUiLCJwdWJsaXNoZWQiOiIyMDI2LTAzLTAxVDA4OjMwOjAwWiIsImNyYXdsZWQiOiIyMDI2LTAzLTAxIiwiY29udGVudCI6IjgzYWUyYzA3NWIxMTBkMGMiLCJyYW5rIjo4MzE0NTE3MjE1OTQ1MzY5MzU5LCJmaW5nZXJwcmludCI6IiIsInBsYWNlbWVudCI6eyJjbHVzdGVyIjoiNTc1YTBiMWM0NGQ4ODQzZiIsImNvcmUiOjMxNDcxNzc4MjI2MjI4NTk4MDcsInJlYXNvbiI6MjEsInNoYXJlIjowLjc1LCJuYXR1cmUiOjJ9LCJvdmVycmlkZSI6e30sIm9yZGVyIjoibSIsInByb3Zpc2lvbmFsIjoiNTc1YTBiMWM0NGQ4ODQzZiIsInZlcnNpb24iOm51bGx9\",\"site\":\"a.example\",\"extra\":{\"tags\":[\"x\",1],\"by\":{\"n\":null}},\"rank\":8314517215945369359,\"share\":0.75,\"fields\":null,\"order\":\"m\\ta\",\"group\":null}}},{\"_index\":\"onefold-recorded\",\"_id\":\"unknown\",\"found\":false}]}"
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '1096'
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
      string: '{"took":8,"timed_out":false,"_shards":{"total":1,"successful":1,"skipped":0,"failed":0},"hits":{"total":{"value":1,"relation":"eq"},"max_score":null,"hits":[]}}'
    headers:
      X-OpenSearch-Version:
      - OpenSearch/3.5.0-SNAPSHOT (opensearch)
      content-length:
      - '160'
      content-type:
      - application/json; charset=UTF-8
    status:
      code: 200
      message: OK
version: 1
