<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ base }}{{ own }}</id>
  <title>{{ ([search.query.strip()] + search.sites | list + search.filters | list) | select | join(", ") | cut or "New stories" }} · Onefold</title>
  <updated>{{ updated }}</updated>
  <author><name>Onefold</name></author>
  <link rel="self" type="application/atom+xml" href="{{ base }}{{ own }}"/>
  <link rel="alternate" type="text/html" href="{{ base }}{{ page }}"/>
  {% for added, hit in stories %}
  <entry>
    <id>urn:onefold:{{ "cluster:" ~ hit.cluster | quoted if search.collapse else "document:" ~ hit.id | quoted }}</id>
    <title>{{ hit | label }}</title>
    <updated>{{ added }}</updated>
    {% if hit.url is web_url %}
    <link rel="alternate" href="{{ hit.link }}"/>
    {% elif not public %}
    <link rel="alternate" href="{{ base }}{{ address('/document', id=hit.id) }}"/>
    {% endif %}
    {% if hit.site %}
    <author><name>{{ hit.site | cut }}</name></author>
    {% endif %}
    <content type="html">{{ hit.highlight }}</content>
  </entry>
  {% endfor %}
</feed>
