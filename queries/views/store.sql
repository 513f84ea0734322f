-- One row for each run: one invocation of scan, capture, walk or bench.
--   tags: What --tag gave, as a map: tags['commit'].
CREATE VIEW runs AS
SELECT run_id, command, started_at::TIMESTAMP AS started_at, map(tag_names, tag_values) AS tags, complete, tool_version
FROM _runs;

-- One row for each recording of one page in one profile, or of one walk.
--   route: The page with its query dropped, and numbers and hashes in its path replaced by :id.
CREATE VIEW captures AS
SELECT * REPLACE (
    started_at::TIMESTAMP AS started_at,
    size_bytes::BIGINT AS size_bytes,
    nullif(not_measured, '') AS not_measured,
    nullif(source, '') AS source,
    nullif(class, '') AS class,
    nullif(role, '') AS role
  ),
  route_of(page) AS route
FROM _captures;

-- The route of a page key.
CREATE MACRO route_of(page) AS
array_to_string(list_transform(string_split(regexp_replace(page, '\?[^#]*', ''), '/'), lambda part, i:
  CASE WHEN i > 1 AND regexp_full_match(part, '\d+|[0-9a-fA-F-]{16,}') THEN ':id' ELSE part END), '/');

-- An address as its path, if it is on the page's own loopback origin, whose port may differ from run to run.
CREATE MACRO portless(url, page_url) AS
if(starts_with(url, nullif(regexp_extract(page_url, '^https?://(localhost|127\.0\.0\.1|\[::1\]):\d+/'), '')), regexp_replace(url, '^https?://[^/]+', ''), url);

-- One row for each pass of the checks over a run, whole or partial.
CREATE VIEW analyses AS
SELECT * REPLACE (created_at::TIMESTAMP AS created_at, settings::JSON AS settings)
FROM _analyses;
