global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard rely on this job's name. Each replica must be a target of its own.
  - job_name: makegood
    file_sd_configs:
      - files: [targets.json]
