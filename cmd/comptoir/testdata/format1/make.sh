#!/usr/bin/env bash
# Usage: make.sh COMPTOIR
#
# Has the program COMPTOIR, built from commit f19ff16, write the store in store/
# and its own answers about it in answers/. README.md says what it needs.
set -euo pipefail
comptoir=$(realpath "${1:?give the program built from commit f19ff16}")
pubsub="http://${PUBSUB_EMULATOR_HOST:?start the Pub/Sub emulator}/v1/projects/demo-fixture-$$"
cd "$(dirname "$0")"
work=$(mktemp -d)
server=
trap 'stop; rm -rf "$work"' EXIT

export COMPTOIR_STORE=sqlite COMPTOIR_DATA="$work/store" EXPENSE_POLICY=policy.yaml
export GOOGLE_CLOUD_PROJECT="demo-fixture-$$" GOOGLE_GENAI_USE_VERTEXAI=false GOOGLE_API_KEY=

await_log() {
  for _ in {1..300}; do
    grep -q "$1" "$work/log" && return
    sleep 0.1
  done
  cat "$work/log" >&2
  return 1
}

printed_url() { grep "^  $1 " "$work/log" | grep -o 'http://[0-9.:]*'; }

# start [TIME_BETWEEN_SWEEPS] runs the whole bundle.
start() {
  : >"$work/log"
  "$comptoir" dev --port=0 --stock-port=0 --orders-port=0 --sweep-every="${1:-1h}" >>"$work/log" 2>&1 &
  server=$!
  await_log '^  Model'
  desk=$(printed_url Desk)
  stock=$(printed_url 'Stock agent')
  orders=$(printed_url 'Orders agent')
}

stop() {
  [[ -n $server ]] || return 0
  kill "$server"
  wait "$server"
  server=
}

http() { curl --silent --show-error --fail-with-body --header 'Content-Type: application/json' "$@"; }

as() { http --header "X-Comptoir-User: $1@example.com" "${@:2}"; }

# push PATTERN sends the messages whose names match. A message's name is also its id.
push() {
  local envelope='{message: {messageId: .name, attributes: {name}, data: (.data | @base64)}, subscription: "erp"}'
  jq -c --arg pattern "$1" "select(.name | test(\$pattern)) | $envelope" messages.jsonl | while read -r body; do
    http "$desk/apps/expense_agent/trigger/pubsub" --data "$body" >/dev/null
  done
}

records() { as dave "$desk/api/expenses?limit=500" | jq -c '.expenses[]'; }

# decide NAME PERSON DECISION
decide() {
  local id
  id=$(records | jq -r --arg name "$1" 'select(.attributes.name == $name) | .id')
  as "$2" "$desk/api/expenses/$id/decision" --data "{\"decision\": \"$3\", \"notes\": \"Seen by $2.\"}" >/dev/null
}

# sweep prints the events that one sweep publishes.
sweep() {
  OUTCOMES_TOPIC=outcomes start 1s
  await_log 'sweep.*events='
  stop
  http "$pubsub/subscriptions/ledger:pull" --data '{"maxMessages": 1000}' |
    jq -c '[.receivedMessages[].message.data | @base64d | fromjson | {id, type, at}] | sort_by(.id)[]'
}

write_expenses() {
  http --request PUT "$pubsub/topics/outcomes" --data '{}' >/dev/null
  http --request PUT "$pubsub/subscriptions/ledger" >/dev/null \
    --data "{\"topic\": \"projects/$GOOGLE_CLOUD_PROJECT/topics/outcomes\", \"ackDeadlineSeconds\": 600}"
  start
  push '^announced'
  stop
  sweep >/dev/null

  start
  push '^(?!announced)'
  decide approved carol approve
  decide rejected carol reject
  decide first-approved carol approve
  decide twice-approved carol approve
  decide twice-approved dave approve
  as alice "$desk/api/expenses" --header 'Idempotency-Key: handbook' --data @keyed.json >/dev/null
  "$comptoir" expenses import card.csv --as dave@example.com >/dev/null
  # The desk is no model, so this review fails and is owed.
  GOOGLE_API_KEY=none GOOGLE_GEMINI_BASE_URL=$desk "$comptoir" expenses submit --key laptop laptop.json >/dev/null
  stop
}

tell() { "$comptoir" ask "$orders" --json --data "$1"; }

# quote NAME REFERENCE QUANTITY prints the number of a quote for the customer NAME.
quote() {
  tell "{\"customer\": \"$1\", \"lines\": [{\"reference\": \"$2\", \"quantity\": $3}]}" | jq -er .data.quote.id
}

# accept_without_stock NUMBER leaves an order that stock has not confirmed. Its
# orders agent takes the port of the last one, and the desk for the stock agent.
accept_without_stock() {
  local url=$orders agent
  stop
  start
  FUNCTION_TARGET=OrdersAgent PORT=${url##*:} STOCK_URL=$desk "$comptoir" serve >/dev/null 2>&1 &
  agent=$!
  http --retry 5 --retry-connrefused "$url/.well-known/agent-card.json" >/dev/null 2>&1
  "$comptoir" ask "$url" --data "{\"accept\": \"$1\"}" >/dev/null 2>&1 || true
  kill "$agent"
  wait "$agent"
}

write_sales() {
  local open confirmed cancelled delivered reserving
  "$comptoir" catalog import catalogue.csv >/dev/null
  start
  open=$(quote Open CLOU-40 500)
  confirmed=$(quote Confirmed GOND-12 30)
  cancelled=$(quote Cancelled CLOU-60 100)
  delivered=$(quote Delivered LIVRE-1 4)
  reserving=$(quote Reserving CLOU-60 150)
  for number in "$confirmed" "$cancelled" "$delivered"; do
    tell "{\"accept\": \"$number\"}" >/dev/null
  done
  tell "{\"cancel\": \"$cancelled\"}" >/dev/null
  tell "{\"deliver\": \"$delivered\"}" >/dev/null
  "$comptoir" ask "$orders" --json 'Devis pour 2 LIVRE-1 et des CLOU-40' >answers/orders-question.json
  "$comptoir" ask "$stock" --json 'stock et prix GOND-13 ?' >answers/stock-question.json

  accept_without_stock "$reserving"
  for number in "$open" "$confirmed" "$cancelled" "$delivered" "$reserving"; do
    tell "{\"show\": \"$number\"}" | jq -c '.data | {quote, order}'
  done >answers/quotes.jsonl
  "$comptoir" catalog list --json >answers/catalogue.json
  stop
}

write_answers() {
  start
  records >answers/records.jsonl
  for status in approved pending rejected invalid; do
    as dave "$desk/api/export.csv?status=$status" >"answers/$status.csv"
  done
  # The figures in the overview's tiles, charts and tables.
  as dave "$desk/overview" | grep -oP '(id="(spent|share)">|<td>)\K[0-9][^<]*[0-9%]|<title>\K[^<]+: [1-9][^<]*' |
    sort -u >answers/overview.txt
  stop
}

rm -rf store answers
mkdir store answers
write_expenses
write_sales
write_answers
for database in expenses agents; do
  sqlite3 "$work/store/$database.db" "VACUUM INTO 'store/$database.db'"
done
sweep >answers/owed-events.jsonl
