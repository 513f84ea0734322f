-- How often each check could not decide, on unmodified pages.
--   views: Page views that were measured.
--   views_undecided: Those where it abstained altogether, lacked evidence or failed.
--   judged: Things, such as text elements or images, that it decided.
--   abstained: Things that it could not decide.
--   rate: abstained / (judged + abstained); null when it met nothing.
--   low: Lower end of the 95% Clopper-Pearson interval.
--   high: Its upper end.
CREATE VIEW abstention AS
WITH counted AS (
  SELECT kind, count(*) AS views,
    count(*) FILTER (NOT decided) AS views_undecided,
    sum(judged)::BIGINT AS judged, sum(abstained)::BIGINT AS abstained
  FROM _statuses JOIN _subjects USING (capture_id)
  WHERE role = 'unmodified' AND command = 'scan'
  GROUP BY kind
)
SELECT *, abstained / nullif(judged + abstained, 0) AS rate,
  share_low(abstained, judged + abstained) AS low, share_high(abstained, judged + abstained) AS high
FROM counted
ORDER BY kind;
