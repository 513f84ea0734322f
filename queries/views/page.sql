-- The one snapshot of each capture that shows the page at rest: the last before
-- any input. It is of a scan's last document, and of a walk's entry page.
CREATE VIEW rest_snapshots AS
WITH chosen_visit AS (
  SELECT capture_id, CASE any_value(command) WHEN 'walk' THEN min(visit_id) ELSE max(visit_id) END AS visit_id
  FROM snapshots JOIN _captures USING (capture_id)
  GROUP BY capture_id
), counted AS (
  SELECT *, count(*) FILTER (reason NOT IN ('settled', 're-read')) OVER (PARTITION BY capture_id ORDER BY snapshot_id) AS inputs
  FROM snapshots JOIN chosen_visit USING (capture_id, visit_id)
)
SELECT * EXCLUDE (inputs) FROM counted
QUALIFY row_number() OVER (PARTITION BY capture_id ORDER BY inputs, snapshot_id DESC) = 1;

-- The rows of a table of versions that hold at rest.
CREATE MACRO _at_rest(versions) AS TABLE
SELECT v.* EXCLUDE (first_snapshot, last_snapshot), r.snapshot_id
FROM query_table(versions) v
JOIN rest_snapshots r ON r.capture_id = v.capture_id AND r.snapshot_id BETWEEN v.first_snapshot AND v.last_snapshot;

-- The page at rest: one row for each node, text nodes included. node_versions has the other moments.
--   snapshot_id: The snapshot at rest.
--   id: The id attribute.
--   class: The class attribute.
--   attributes: Every attribute, as a map: attributes['href'].
--   input_value: Live value of an input or text area.
CREATE VIEW nodes AS
SELECT capture_id, node_id, parent_id, type, tag,
  attr_values[list_position(attr_names, 'id')] AS id,
  attr_values[list_position(attr_names, 'class')] AS class,
  text,
  -- Two attributes can share a name if their namespaces differ, and a map cannot.
  map_from_entries(list_filter(list_zip(attr_names, attr_values), lambda pair, i: list_position(attr_names, pair[1]) = i)) AS attributes,
  -- Renamed, so that value means the style's in a join with styles.
  value AS input_value,
  * EXCLUDE (capture_id, node_id, parent_id, type, tag, text, attr_names, attr_values, value)
FROM _at_rest(node_versions);

-- Computed styles: one row for each property of each distinct style. Join it to
-- nodes or node_versions using (capture_id, style_id).
CREATE VIEW styles AS
SELECT s.capture_id, s.style_id, p.property, v.value
FROM _styles s
JOIN _style_properties p ON p.capture_id = s.capture_id
JOIN _style_values v ON v.capture_id = s.capture_id AND v.value_id = s.value_ids[p.position];

-- Geometry at rest: one row for each node that has a box. box_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW boxes AS
SELECT * FROM _at_rest(box_versions);

-- Each image element at rest. image_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW images AS
SELECT * FROM _at_rest(image_versions);

-- Each font face at rest. font_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW fonts AS
SELECT * FROM _at_rest(font_versions);

-- Each video and audio element at rest. media_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW media AS
SELECT * FROM _at_rest(media_versions);

-- Each animation that runs at rest. animation_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW animations AS
SELECT * FROM _at_rest(animation_versions);

-- Each stylesheet link at rest. link_versions has the other moments.
--   snapshot_id: The snapshot at rest.
CREATE VIEW links AS
SELECT * FROM _at_rest(link_versions);

-- Each element that has a box at rest, with what the built-in checks know of it. It is the place to start a SQL check.
CREATE VIEW elements AS
SELECT * REPLACE (nullif(text_colour, '') AS text_colour, nullif(fill_colour, '') AS fill_colour, nullif(background_colour, '') AS background_colour)
FROM _elements;
