#!/usr/bin/env bash
# Usage: scripts/deploy.sh [--dry-run] all | ENTRY_POINT...
#
# Deploys functions with plain gcloud, with the settings that Terraform gives
# them. Terraform must have made their accounts, topics and databases.
# Once all of them are deployed, run scripts/upgrade.sh.
# --dry-run prints the commands and contacts nothing.
set -euo pipefail
# shellcheck source=scripts/lib/deployment.sh
. "$(dirname "$0")/lib/deployment.sh"

dry_run=false points=()
for argument; do
  case $argument in
    --dry-run) dry_run=true ;;
    -h | --help) usage && exit ;;
    -*) fail "unknown option $argument" ;;
    *) points+=("$argument") ;;
  esac
done
if ((${#points[@]} == 0)); then
  $dry_run || fail "name the entry points to deploy, or all; see --help"
  points=(all)
fi

if $dry_run && [[ ! -f $variables ]]; then
  echo "# There is no terraform/terraform.tfvars.json, so these use the example's values."
  variables="$root/terraform/example.tfvars.json"
fi
load_deployment
read -ra known <<<"$(value '.functions | keys_unsorted | join(" ")')"
[[ ${points[*]} != all ]] || points=("${known[@]}")
for point in "${points[@]}"; do
  [[ " ${known[*]} " == *" $point "* ]] || fail "$point is not one of: ${known[*]}"
done

policy_version=POLICY_VERSION
if ! $dry_run; then
  find_deployment
  if value 'any(.functions[]; .settings.EXPENSE_POLICY)' >/dev/null; then
    policy_version=$(gcloud secrets versions describe latest --secret="$(value .name.policy_secret)" \
      --project="$project" --format='value(name.basename())') || fail "cannot find the policy: apply with Terraform first"
  fi
fi
for point in "${points[@]}"; do
  commands=$(jq -r --arg point "$point" --arg source "$root" --arg policy_version "$policy_version" \
    -f "$root/scripts/lib/deploy.jq" <<<"$deployment")
  printf '%s\n\n' "$commands"
  $dry_run || bash -ec "$commands"
done
echo "# Once every function runs this code, run scripts/upgrade.sh."
