-- Each fault that was planted in a band of widths, and what the search made of it.
--   from_px: The narrowest width that has the fault.
--   to_px: The widest.
--   seen_from_px: The narrowest width at which it was reported; null when it never was.
--   seen_to_px: The widest.
--   outcome: exact, when the two ranges are the same; inexact; missed; or not-taken.
CREATE VIEW band_faults AS
WITH seen AS (
  SELECT b.kind, b.selector, origin.page, b.from_px, b.to_px, b.took, b.proof, b.capture_id,
    min(s.viewport_width_px) FILTER (r.finding_id IS NOT NULL) AS seen_from_px,
    max(s.viewport_width_px) FILTER (r.finding_id IS NOT NULL) AS seen_to_px
  FROM _bands b
  JOIN _subjects origin USING (capture_id)
  JOIN _subjects s ON (s.run_id, s.url, s.role) = (origin.run_id, origin.url, origin.role)
  LEFT JOIN _reports r ON r.capture_id = s.capture_id AND r.kind = b.kind AND (r.selector = b.selector OR list_contains(r.elements, b.selector))
  GROUP BY ALL
)
SELECT kind, page, from_px, to_px, seen_from_px, seen_to_px,
  CASE
    WHEN NOT took THEN 'not-taken'
    WHEN seen_from_px IS NULL THEN 'missed'
    WHEN (seen_from_px, seen_to_px) = (from_px, to_px) THEN 'exact'
    ELSE 'inexact'
  END AS outcome,
  proof, capture_id
FROM seen
ORDER BY kind, page;

-- Recall and false reports of the search over widths, for each kind that was planted in a band.
--   faults: Faults that took.
--   found: Those that were reported at some width.
--   exact: Those whose range was right to the pixel.
--   clean_pages: Unmodified pages that were searched.
--   real: Elements reported on those pages, at any width, that are labelled real.
--   false_reports: The others, which are labelled false or have no label.
CREATE VIEW width_accuracy AS
WITH planted AS (
  SELECT kind, count(*) FILTER (outcome <> 'not-taken') AS faults,
    count(*) FILTER (outcome IN ('exact', 'inexact')) AS found, count(*) FILTER (outcome = 'exact') AS exact
  FROM band_faults GROUP BY kind
)
SELECT *,
  (SELECT count(DISTINCT page) FROM _decided d WHERE d.role = 'searched' AND d.kind = p.kind) AS clean_pages,
  (SELECT count(DISTINCT (page, selector)) FROM labelled_findings f WHERE f.role = 'searched' AND f.kind = p.kind AND verdict = 'real') AS real,
  (SELECT count(DISTINCT (page, selector)) FROM labelled_findings f WHERE f.role = 'searched' AND f.kind = p.kind AND verdict <> 'real') AS false_reports
FROM planted p
ORDER BY kind;
