-- False reports for each page view of an unmodified page or a case, by kind and
-- corpus class. A finding that nobody has labelled is presumed false.
--   views: Page views that the check decided: the denominator. A page counts once for each profile, and a walk once.
--   real: Findings that are labelled real.
--   confirmed_false: Findings that are labelled false.
--   unlabelled: Findings with no label.
--   rate: (confirmed_false + unlabelled) / views.
--   low: Lower end of the exact 95% Poisson interval.
--   high: Its upper end.
CREATE VIEW false_reports AS
WITH counted AS (
  SELECT d.kind, d.class,
    count(DISTINCT d.capture_id) AS views,
    count(*) FILTER (verdict = 'real') AS real,
    count(*) FILTER (verdict = 'false') AS confirmed_false,
    count(*) FILTER (verdict = 'unlabelled') AS unlabelled
  FROM _decided d LEFT JOIN labelled_findings f USING (capture_id, kind)
  WHERE d.role IN ('unmodified', 'case')
  GROUP BY ALL
)
SELECT *, (confirmed_false + unlabelled) / views AS rate,
  rate_low(confirmed_false + unlabelled, views) AS low, rate_high(confirmed_false + unlabelled, views) AS high
FROM counted
ORDER BY kind, class;
