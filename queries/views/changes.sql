-- What compare found: one row for each change of each comparison, which is stored
-- in the run of AFTER. Accepted changes are rows too, since the store knows no baseline.
CREATE VIEW changes AS
SELECT * REPLACE (
    nullif(component, '') AS component,
    nullif(property, '') AS property,
    CASE WHEN property <> '' THEN value_before END AS value_before,
    CASE WHEN property <> '' THEN value_after END AS value_after,
    nullif(rule, '') AS rule,
    nullif(before_run_id, '') AS before_run_id,
    compared_at::TIMESTAMP AS compared_at,
    json::JSON AS json
  )
FROM _changes;
