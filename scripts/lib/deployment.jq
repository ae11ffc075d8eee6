# Works out every name, address and setting of a deployment, as terraform/main.tf
# does; a test holds the two together. The input is the variables file, with
# $bundles[0] as bundle.json and $number as the project's number.

def fill($placeholders):
  [[.] | flatten[] | gsub("\\$\\{(?<path>[^}]+)\\}"; .path as $path | $placeholders | getpath($path / ".")) | select(. != "")]
  | join(",");

$bundles[0] as $bundle
| ($bundle.defaults + with_entries(select(.value != null))) as $var
| if [$var.project_id, $var.region, $var.reviewers[0]] | all then . else error("project_id, region and reviewers must be set") end
| (($var.settings // {} | keys) - $bundle.optional_settings) as $unknown
| if $unknown == [] then . else error("not among the optional_settings of bundle.json: \($unknown | join(", "))") end
| ($bundle.functions | map_values(.name)) as $service
| {
    project: $var.project_id,
    number: $number,
    region: $var.region,
    policy_file: $var.policy_file,
    name: $bundle.names,
    service: $service,
    url: ($service | map_values("https://\(.)-\($number).\($var.region).run.app")),
    bucket: ($bundle.bucket_suffixes | map_values("\($var.project_id)-\(.)")),
    account: ($bundle.accounts + $service | map_values("\(.)@\($var.project_id).iam.gserviceaccount.com")),
    reviewers: ($var.reviewers | join(",")),
    agent_callers: ($var.agent_callers // [] | join(",")),
    trigger_callers: ($var.trigger_callers // [] | join(","))
  }
| . as $placeholders
| .functions = ($bundle.functions | map_values(
    . + $bundle.instance + ($var | {runtime, max_instances})
    | .settings = ($var.settings // {} | map_values(tostring)) + ($bundle.settings + .settings | map_values(fill($placeholders)))
    | .secrets = {}
    | if .model and $var.api_key_secret then
        .settings.GOOGLE_GENAI_USE_VERTEXAI = "false" | .secrets.GOOGLE_API_KEY = $var.api_key_secret
      else . end
    | if .database == "expenses" and $var.policy_file then
        .settings.EXPENSE_POLICY = $bundle.names.policy_path | .secrets[$bundle.names.policy_path] = $bundle.names.policy_secret
      else . end
  ))
