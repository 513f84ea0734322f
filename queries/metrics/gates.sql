-- Every figure that a gate can limit.
--   metric: Its name, as docs/bench.md lists them.
--   kind: The check's name, or walk; empty for a metric that is not kept by kind.
--   class: The corpus class, held-out or developed-on; empty for all together. The false reports of demo include those of the cases.
--   value: The point estimate; null for the false reports of a check that judged nothing.
--   n: Its denominator, or the number of observations.
CREATE VIEW metrics AS
SELECT 'recall' AS metric, kind, if(class = 'planted', '', class) AS class, recall AS value, faults AS n
FROM recall
UNION ALL
SELECT 'known_recall', '', pooled, count(*) FILTER (outcome = 'found') / count(*), count(*)
FROM known_faults, unnest([class, standing, '']) AS pools(pooled)
GROUP BY pooled
UNION ALL
SELECT 'false_report_rate', kind, pooled, if(sum(judged) > 0, sum(confirmed_false + unlabelled) / count(*), NULL), if(sum(judged) > 0, count(*), 0)
FROM _judged_views, unnest(_false_report_pools(class, standing)) AS pools(pooled)
GROUP BY kind, pooled
UNION ALL
SELECT 'total_false_report_rate', '', class, rate, views FROM total_false_reports
UNION ALL
SELECT 'false_reports_per_site', '', class, per_site, sites FROM total_false_reports
UNION ALL
SELECT name, '', standing, share, trials
FROM reported_accuracy JOIN (VALUES ('alone', 'reported_recall'), ('compare', 'reported_change_recall'), ('false', 'reported_false_rate')) AS gated(measure, name) USING (measure)
WHERE family = ''
UNION ALL
SELECT 'abstention_rate', kind, '', rate, judged + abstained
FROM abstention
UNION ALL
SELECT 'decided_share', kind, '', judged / nullif(judged + abstained, 0), judged + abstained
FROM abstention
UNION ALL
SELECT 'fix_success', '', '', success, tried FROM fix_success WHERE kind = 'all'
UNION ALL
SELECT 'false_fixes', '', '', false_fixes, claimed FROM fix_success WHERE kind = 'all'
UNION ALL
SELECT name, '', '', share, pairs
FROM change_accuracy JOIN (
  VALUES ('found', 'change_recall'), ('named', 'change_property_share'), ('invisible', 'change_false_rate'), ('unchanged', 'unchanged_false_rate')
) AS gated(measure, name) USING (measure)
UNION ALL
SELECT 'walk_coverage', '', '', sum(walked + inferred) / nullif(sum(usable), 0), coalesce(sum(usable), 0)::BIGINT
FROM walk_coverage
-- The cases are tiny, so their times stand in only where there is no real page.
UNION ALL (
  SELECT 'analysis_p95_ms', '', '', p95_ms, views
  FROM analysis_cost WHERE kind = 'all' ORDER BY role = 'case' LIMIT 1
) UNION ALL (
  SELECT 'capture_p95_ms', '', '', p95_ms, captures
  FROM capture_cost WHERE command = 'scan' AND cpu_throttle = 1 ORDER BY role = 'case' LIMIT 1
);

-- The kinds that a gate must hold for, even where nothing was learned of them.
CREATE VIEW _gated_kinds AS
SELECT kind FROM check_status
UNION SELECT kind FROM _statuses
UNION SELECT _check_of(kind) FROM _faults;

-- What each gate would say of each kind. It binds an opt-in kind only if it lists that kind.
CREATE VIEW _verdicts AS
WITH applied AS (
  SELECT g.*, coalesce(k.kind, '') AS kind
  FROM gates g
  LEFT JOIN (
    SELECT position, unnest(kinds) AS kind FROM gates
    UNION
    SELECT position, kind FROM gates CROSS JOIN _gated_kinds WHERE len(kinds) = 0 AND NOT list_contains(except_kinds, kind)
  ) k ON k.position = g.position AND g.metric IN ('recall', 'false_report_rate', 'abstention_rate', 'decided_share')
)
SELECT gate, kind,
  CASE
    WHEN coalesce(n, 0) < min_n OR value IS NULL THEN 'inconclusive'
    WHEN value >= at_least OR value <= at_most THEN 'pass'
    ELSE 'fail'
  END AS verdict,
  value, at_least, at_most, coalesce(n, 0) AS n, min_n, metric, class, position,
  len(kinds) > 0 OR kind NOT IN (FROM _opt_in) AS binding
FROM applied LEFT JOIN metrics USING (metric, kind, class);

-- The verdict of each gate, for each kind that it applies to.
--   kind: The check's name, or walk; empty for a metric that is not kept by kind.
--   verdict: pass or fail by the point estimate; inconclusive when n is below min_n.
--   value: The point estimate; null when there is none.
--   n: Its denominator, or the number of observations.
CREATE VIEW gate_verdicts AS
SELECT * EXCLUDE (binding) FROM _verdicts WHERE binding
ORDER BY position, kind;

-- What the gates would say of the opt-in kinds. These verdicts never fail the bench.
--   kind: The check's name.
--   verdict: pass or fail by the point estimate; inconclusive when n is below min_n.
--   value: The point estimate; null when there is none.
--   n: Its denominator.
CREATE VIEW opt_in_verdicts AS
SELECT * EXCLUDE (binding) FROM _verdicts WHERE NOT binding
ORDER BY kind, position;
