-- Each fault that was planted or that a case is known to have, and what became of it.
--   kind: The check that should report it, or walk for the walker.
--   outcome: found; missed, which includes an abstention and a failed check; unmeasured, when the capture lacks the evidence or the check did not run; or not-taken.
--   status: What the check said of the capture.
--   site: Its source; for a case, its page.
CREATE VIEW faults AS
SELECT _check_of(f.kind) AS kind, f.form, s.page, s.profile, f.selector,
  CASE
    WHEN NOT f.took THEN 'not-taken'
    WHEN EXISTS (
      FROM _detections d WHERE (d.capture_id, d.reported_as, d.form, d.fault_selector) = (f.capture_id, f.kind, f.form, f.selector)
    ) THEN 'found'
    WHEN st.status IS NULL OR st.status = 'no-evidence' THEN 'unmeasured'
    ELSE 'missed'
  END AS outcome,
  st.status, st.reasons, f.proof, s.class, s.site, s.folder, f.capture_id
FROM _faults f
LEFT JOIN _subjects s USING (capture_id)
LEFT JOIN _statuses st ON st.capture_id = f.capture_id AND st.kind = _check_of(f.kind);

-- Recall: the share of known faults that were found, by kind and corpus class.
--   class: case, demo, app or public; or planted, for the last three together.
--   faults: Faults that took and were measured: the denominator.
--   found: Those that were reported.
--   recall: found / faults; null when there are none.
--   low: Lower end of the 95% interval, with the site as the unit.
--   high: Its upper end.
--   sites: The sites that those faults were in.
--   forms: How many different forms those faults had.
--   unmeasured: Faults that took, but that the check had no evidence of.
--   not_taken: Attempts that did not produce the fault.
CREATE VIEW recall AS
WITH by_site AS (
  SELECT kind, pooled AS class, site,
    count(*) FILTER (outcome IN ('found', 'missed')) AS faults,
    count(*) FILTER (outcome = 'found') AS found,
    list(form) FILTER (outcome IN ('found', 'missed')) AS forms,
    count(*) FILTER (outcome = 'unmeasured') AS unmeasured,
    count(*) FILTER (outcome = 'not-taken') AS not_taken
  FROM faults, unnest(if(class = 'case', ['case'], [class, 'planted'])) AS pools(pooled)
  WHERE pooled IS NOT NULL
  GROUP BY ALL
), counted AS (
  SELECT kind, class, sum(found)::BIGINT AS found, sum(faults)::BIGINT AS faults, list_unique(flatten(list(forms)))::BIGINT AS forms,
    sum(unmeasured)::BIGINT AS unmeasured, sum(not_taken)::BIGINT AS not_taken, count(*) FILTER (faults > 0) AS sites, _worth(list(faults)) AS worth
  FROM by_site
  GROUP BY kind, class
)
SELECT kind, class, found, faults, found / nullif(faults, 0) AS recall,
  share_low(recall * worth, worth) AS low, share_high(recall * worth, worth) AS high, forms, unmeasured, not_taken, sites
FROM counted
ORDER BY kind, class;
