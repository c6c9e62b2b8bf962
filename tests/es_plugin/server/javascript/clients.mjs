// Searches with the official JavaScript client and with two search front ends, and prints what each one shows.
//   node clients.mjs URL INDEX PRODUCT
import { createRequire } from "node:module";

const require = createRequire(`${process.cwd()}/`);
const [host, index, product] = process.argv.slice(2);
const shown = {};
const onPage = (hits, total) => ({ ids: hits.sort(), total });
const ofAnswer = ({ hits }) => onPage(hits.hits.map((hit) => hit._id), hits.total.value);

const { Client } = require(product === "elasticsearch" ? "@elastic/elasticsearch" : "@opensearch-project/opensearch");
const client = new Client({ node: host, compression: product === "elasticsearch" || "gzip" });
const body = { query: { match: { "page.body": "storm" } } };
if (product === "elasticsearch") {
  shown.search = ofAnswer(await client.search({ index, ...body }));
  shown.msearch = ofAnswer((await client.msearch({ searches: [{ index }, body] })).responses[0]);
} else {
  shown.search = ofAnswer((await client.search({ index, body })).body);
  shown.msearch = ofAnswer((await client.msearch({ body: [{ index }, body] })).body.responses[0]);
}

// Searchkit is what InstantSearch's widgets talk to.
const searchkit = require("@searchkit/api").default({
  connection: { host },
  search_settings: {
    search_attributes: ["headline", "page.body"],
    result_attributes: ["headline", "link"],
    highlight_attributes: ["headline"],
    facet_attributes: [{ attribute: "town", field: "town.keyword", type: "string" }],
  },
});
const params = { query: "storm", facets: ["town"], hitsPerPage: 4 };
const { results } = await searchkit.handleRequest([0, 1].map((page) => ({ indexName: index, params: { ...params, page } })));
shown.searchkit = onPage(results.flatMap((page) => page.hits.map((hit) => hit.objectID)), results[0].nbHits);
shown.searchkit.towns = results[0].facets.town;

const connector = new (require("@elastic/search-ui-elasticsearch-connector").default)({ host, index });
const config = {
  search_fields: { "page.body": {} },
  result_fields: { headline: { snippet: {} } },
  facets: { "town.keyword": { type: "value" } },
};
const state = await connector.onSearch({ searchTerm: "storm", current: 1, resultsPerPage: 10, filters: [] }, config);
shown.searchUi = onPage(state.results.map((result) => result.id.raw), state.totalResults);
shown.searchUi.towns = Object.fromEntries(state.facets["town.keyword"][0].data.map((one) => [one.value, one.count]));

console.log(JSON.stringify(shown));
