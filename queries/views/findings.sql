-- What the checks reported, in each capture's latest full analysis: one made
-- without --checks, --set, --ignore or --sweep, or else the run's first. It spans all runs.
--   measured: The measurements, as JSON: measured.ratio::DOUBLE.
--   suggested_css: The declarations that should fix it, if CSS can.
CREATE VIEW findings AS
SELECT kind, severity, url, profile, selector, message, target, elements, page,
  json_extract(json, '$.measured') AS measured,
  json_extract_string(json, '$.suggestion.css') AS suggested_css,
  finding_id, capture_id, run_id, analysis_id, json::JSON AS json
FROM _findings;

-- The findings of every analysis, partial ones included.
--   measured: The measurements, as JSON.
--   suggested_css: The declarations that should fix it, if CSS can.
CREATE VIEW all_findings AS
SELECT kind, severity, url, profile, selector, message, target, elements, page,
  json_extract(json, '$.measured') AS measured,
  json_extract_string(json, '$.suggestion.css') AS suggested_css,
  finding_id, capture_id, run_id, analysis_id, json::JSON AS json
FROM _all_findings;

-- What each check could say of each capture, in the capture's latest full
-- analysis. Only the status clean means that it judged everything and found nothing.
--   decided: It reached a verdict on the page, though it may have abstained on a part.
CREATE VIEW check_status AS
SELECT *, status IN ('findings', 'clean') OR status = 'abstained' AND judged > 0 AS decided
FROM _check_status;

-- The status rows of every analysis, partial ones included.
CREATE VIEW all_check_status AS
SELECT * FROM _all_check_status;
