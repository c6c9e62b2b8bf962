# Elasticsearch, the search UI and the proxy, reachable from this machine alone.
#
#   docker compose up --detach                                the UI is at http://localhost:8000
#                                                             and folded searches at http://localhost:9201
#   docker compose run --rm crawl https://example.org/
name: onefold

x-onefold: &onefold
  build: .
  init: true
  environment:
    ONEFOLD_STORE: http://elasticsearch:9200/pages
  volumes:
    - work:/home/onefold # compiled kernels, and the spool of a crawl that could not store everything
  depends_on:
    elasticsearch:
      condition: service_healthy

services:
  elasticsearch:
    image: elasticsearch:8.19.0
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false" # turn it on before you publish the port on any other address
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    ports:
      - 127.0.0.1:9200:9200
    volumes:
      - index:/usr/share/elasticsearch/data
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=4s"]
      interval: 10s
      timeout: 5s
      start_period: 2m
    restart: unless-stopped

  ui:
    <<: *onefold
    command: [serve, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://localhost:8000/health')"]
      interval: 10s
      timeout: 5s
      start_period: 30s
    restart: unless-stopped

  proxy:
    <<: *onefold
    # For an index that your application fills, name it in ONEFOLD_STORE, and add --follow and --text-field.
    command: [proxy, --host, 0.0.0.0, --allow-host, proxy]
    ports:
      - 127.0.0.1:9201:9201
    restart: unless-stopped

  crawl:
    <<: *onefold
    entrypoint: [onefold, crawl]
    profiles: [crawl] # so that `up` leaves it out

volumes:
  index:
  work:
