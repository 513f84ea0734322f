# Prometheus, which scrapes only itself, with one alert that fires.
from_conda_forge prometheus prometheus=2.34.0
cat > prometheus.yml <<Y
global: {scrape_interval: 5s, evaluation_interval: 5s}
rule_files: [rules.yml]
scrape_configs: [{job_name: prometheus, static_configs: [{targets: ["127.0.0.1:$PORT"]}]}]
Y
cat > rules.yml <<'Y'
groups: [{name: shop, rules: [{alert: Running, expr: up == 1, labels: {severity: note}}, {alert: Down, expr: up == 0}]}]
Y
serve /-/ready prometheus --web.listen-address "127.0.0.1:$PORT"
ready
