#!/usr/bin/env bash
# Checks scripts/deploy/kubernetes against a real API server, and runs its pods under Podman.
# Usage: [ARENA_IMAGE=IMAGE] scripts/check-kubernetes.sh [api|pods]
# `pods` includes `api`, and is the default. It needs root, Podman 5 and the Dockerfile's image,
# by default as localhost/botarena.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/checking.sh
source scripts/packages.sh

name=botarena-kube-check
image=${ARENA_IMAGE:-localhost/botarena}
# Another loopback address, so that a cluster on this host is not in the way.
address=127.0.74.21
servers=(server-1 server-2)
workers=(worker-1 worker-2)

kube() { kubectl --namespace botarena "$@"; }

start_control_plane() {
  local secret
  secret=$(openssl rand -hex 20)
  echo "$secret,admin,admin,system:masters" >tokens.csv
  openssl genrsa -out accounts.key 2048 2>/dev/null
  etcd --data-dir etcd --unsafe-no-fsync --listen-peer-urls "http://$address:2380" \
    --listen-client-urls "http://$address:2379" --advertise-client-urls "http://$address:2379" &>etcd.log &
  kube-apiserver --etcd-servers "http://$address:2379" --bind-address $address --advertise-address $address \
    --cert-dir certificates --token-auth-file tokens.csv --service-cluster-ip-range 10.96.0.0/24 \
    --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
    --service-account-issuer check --endpoint-reconciler-type none &>apiserver.log &
  export KUBECONFIG=$PWD/kubeconfig KUBECACHEDIR=$PWD/cache
  {
    kubectl config set-cluster check --server "https://$address:6443" --insecure-skip-tls-verify
    kubectl config set-credentials admin --token "$secret"
    kubectl config set-context check --cluster check --user admin
    kubectl config use-context check
  } >/dev/null
  eventually "the API server does not start" kubectl get --raw /readyz
  kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
    --controllers deployment,replicaset,serviceaccount,horizontalpodautoscaling &>controllers.log &
}

# The manual's own overlay, with its line for own games.
write_overlay() {
  mkdir my-arena
  # shellcheck disable=SC2016 # These are Markdown's backticks.
  sed -n '/^```yaml/,/^```$/{/^```/d;p}' "$checkout/docs/kubernetes.md" |
    sed '/^externalRules/,$d' >my-arena/kustomization.yaml
  cat >my-arena/arena.toml <<END
db = "postgresql://arena@$name-db/arena"
house_matches = 0

[[ladder]]
name = "cup"
game = "/games/cycles"
closing_matches = 50
END
}

has_pods() { [[ $(kube get pods --selector "$1" --output name | wc -l) == "$2" ]]; }

first_pod() {
  kube get pods --selector "app.kubernetes.io/component=$1" --output json | jq '.items[0]'
}

check_api() {
  local base=scripts/deploy/kubernetes selector
  kubectl apply --filename $base/namespace.yaml >/dev/null
  kubectl kustomize $base >base.yaml
  kubectl apply --dry-run=server --warnings-as-errors --filename base.yaml >/dev/null
  # Only the server knows this rule, so the refusal shows that it is the server that validates.
  ! sed /hostUsers/d base.yaml | kubectl apply --dry-run=server --filename - &>refusal.txt ||
    fail "the API server accepts a wrong manifest"
  has procMount <refusal.txt || fail "a wrong manifest is refused for another reason: $(cat refusal.txt)"

  write_overlay
  kubectl apply --warnings-as-errors --kustomize my-arena >/dev/null
  kube create secret generic botarena --from-literal "db-password=$password" \
    --from-literal "admin-token=$(openssl rand -hex 20)" \
    --from-literal "worker-token=$(openssl rand -hex 20)" >/dev/null
  eventually "there are not two servers" has_pods app.kubernetes.io/component=server 2
  eventually "the autoscaler does not make two workers" has_pods app.kubernetes.io/component=worker 2
  [[ $(first_pod worker | jq -r .status.qosClass) == Guaranteed ]] ||
    fail "a worker would get no core of its own"

  kube get services,poddisruptionbudgets,networkpolicies --output json |
    jq -r '.items[].spec | .. | objects | (.selector, .podSelector) | values | .matchLabels // .
           | to_entries | map("\(.key)=\(.value)") | join(",")' >selectors.txt
  [[ -s selectors.txt ]] || fail "there are no selectors"
  while read -r selector; do
    has_pods "$selector" 2 || fail "$selector does not select two pods"
  done <selectors.txt
  kube get services,ingresses --output json | jq --exit-status '
    [.items[] | select(.kind == "Service") | [.metadata.name, .spec.ports[].name]]
      == [[.items[].spec.rules[]?.http.paths[].backend.service] | (map(.name) | unique) + (map(.port.name) | sort)]
    ' >/dev/null || fail "the ingresses do not lead to both ports of the service"
  echo "Kubernetes $(kubectl get --raw /version | jq -r .gitVersion) accepts the base and the overlay, and makes their pods."
}

# Runs a command in the pod $1.
inside() { podman exec --env "ARENA_TOKEN=${token:-}" "$name-$1-${1%-*}" "${@:2}"; }
arena() { inside "${servers[-1]}" timeout 600 arena "$@"; }

# Runs the pod's readiness probe, as a kubelet would.
is_ready() {
  local command
  mapfile -t command < <(jq -r '.spec.containers[0] | .ports as $ports | .readinessProbe
    | .exec.command[]? // (.httpGet as $get | $ports[] | select(.name == $get.port)
                           | "curl", "-f", "http://127.0.0.1:\(.containerPort)\($get.path)")' "${1%-*}.json")
  inside "$1" "${command[@]}"
}

# Starts a pod as the controller made it, but for its name, its image and the node's folder. It has
# no user namespace, in which Podman could not mount that folder as a kubelet does. Podman reads a
# seccomp profile only from an annotation, and its own probes would need netcat in the image.
start_pod() {
  local kind=${1%-*} network=$name
  # An alias of all servers stands in for the service.
  [[ $kind != server ]] || network+=:alias=botarena-server
  {
    kube get secret botarena --output yaml
    echo ---
    kube get configmap botarena-config --output yaml
    echo ---
    jq --arg name "$name-$1" --arg image "localhost/$name" --arg node "$PWD/node" '
      .metadata = {name: $name, labels: {check: $image}} | del(.status, .spec.hostUsers)
      | .metadata.annotations = ([.spec.containers[] | select(.securityContext.seccompProfile.type == "Unconfined")
          | {"container.seccomp.security.alpha.kubernetes.io/\(.name)": "unconfined"}] | add)
      | (.spec.containers[], .spec.initContainers[]?).image = $image
      | (.spec.volumes[].hostPath | values).path = $node
      | del(.spec.containers[] | .startupProbe, .livenessProbe)' "$kind.json"
  } >"$1.yaml"
  podman kube play --network "$network" "$1.yaml" >>podman.log 2>&1 || fail "Podman does not start $1"
  eventually "$1 does not become ready" is_ready "$1"
}

# Stops a pod as a kubelet would, and keeps its log.
stop_pod() {
  local kind=${1%-*}
  local container=$name-$1-$kind
  podman stop --time "$(jq .spec.terminationGracePeriodSeconds "$kind.json")" "$container" >/dev/null
  podman logs "$container" &>"$1.log"
  [[ $(podman inspect --format '{{.State.ExitCode}}' "$container") == 0 ]] || fail "$1 does not stop cleanly"
  podman pod rm --force "$name-$1" >/dev/null
}

# A line for each seat of each stored match of the closing round. It leaves out the seed, which
# is secret until all have played it.
results() {
  arena admin export cup --results --round 2 2>>export.log | sed 1d | cut -d , -f 4 --complement | sort
}
count_matches() { cut -d , -f 1 | sort -u | wc -l; }
has_results() { [[ -n $(results) ]]; }
count_void() { results | { grep ,void, || true; } | count_matches; }

is_ranked() { arena leaderboard cup --json | has "\"bot\":\"$1\""; }
is_any_playing() { [[ -n $(arena matches --live --json) ]]; }

start_arena() {
  mkdir games
  podman run --rm "$image" sh -c 'arena new game python cycles >&2 && tar -c cycles' 2>/dev/null |
    tar -x --no-same-owner -C games
  # This bot takes its time, so that a match is running whenever a pod is replaced.
  sed 's/^while True:/import time\n&\n    time.sleep(0.02)/' games/cycles/starters/python/bot.py >games/slow.py
  chmod -R a+rX games
  printf 'FROM %s\nCOPY games /games\n' "$image" >Containerfile
  podman build --quiet --tag "localhost/$name" . >/dev/null
  podman network create --internal $name >/dev/null
  podman run --detach --name $name-db --network $name --user postgres --env POSTGRES_USER=arena \
    --env "POSTGRES_PASSWORD=$password" docker.io/library/postgres:15-bookworm >>podman.log 2>&1
  eventually "PostgreSQL does not start" podman exec $name-db pg_isready --host 127.0.0.1
  first_pod server >server.json
  first_pod worker >worker.json
  for pod in "${servers[@]}" "${workers[@]}"; do start_pod "$pod"; done
}

check_pods() {
  start_arena
  for bot in ada bob cyd dee; do
    token=$(arena admin token $bot 2>/dev/null)
    arena submit cup --name $bot --no-wait /games/slow.py >/dev/null
    eventually "$bot is not ranked" is_ranked $bot
  done
  echo "Its pods rank uploads to an own game."
  arena admin close cup >/dev/null
  eventually "the closing round does not begin" has_results
  roll
}

# Replaces each pod while the closing round runs: workers before their successors start, and
# servers after, as the deployments say.
roll() {
  local old new
  for old in "${workers[@]}"; do
    eventually "no match is running" is_any_playing
    stop_pod "$old"
    start_pod "${old}1"
  done
  [[ $(count_void) == 0 ]] || fail "a worker that leaves makes a match void"
  echo "Both workers were replaced, and no match was void."

  for old in "${servers[@]}"; do
    new=${old}1
    start_pod "$new"
    eventually "no match is running" is_any_playing
    results >>before.csv
    stop_pod "$old"
    servers=("${servers[1]}" "$new")
  done
  local voided played planned
  voided=$(count_void)
  ((voided > 0)) || fail "no server was stopped during a match, so the check shows nothing"
  arena admin close cup --wait &>closing.log || fail "the closing round does not end"
  results >after.csv
  ! sort -u before.csv | comm -23 - after.csv | grep . || fail "a stored result was lost or changed"
  played=$(grep -v ,void, after.csv | count_matches)
  planned=$(arena ladders --json | jq 'select(.name == "cup").closing_round.planned')
  ((played == planned)) || fail "the round has $played results of $planned"
  ! grep 'another server is gone' server-*.log || fail "a server did not give up its work"
  echo "Both servers were replaced, which made $voided matches void. The round has all of its $planned results."
}

finish() {
  local status=$?
  set +e
  ((status == 0)) || tail -n 5 ./*.log >&2
  end_jobs
  if [[ $check == pods ]]; then
    for pod in $(podman pod ps --quiet --filter "label=check=localhost/$name"); do
      ((status == 0)) || podman pod logs --tail 10 "$pod" >&2
      podman pod rm --force --time 0 "$pod" >/dev/null
    done
    {
      podman rm --force --volumes --time 0 $name-db
      podman network rm $name
      podman secret rm botarena
      podman volume rm botarena-config
      podman rmi "localhost/$name"
    } &>/dev/null
  fi
  rm -rf "$scratch"
}

check=${1:-pods}
[[ $check == api || $check == pods ]] || fail "unknown check $check; choose from api, pods"
install_missing jq openssl
PATH=$(scripts/from-conda.sh kubernetes etcd 'kubernetes-server>=1.33' kubernetes-client)/bin:$PATH
password=$(openssl rand -hex 20)
checkout=$PWD
scratch=$(mktemp -d)
trap finish EXIT
cp --parents -r scripts/deploy/kubernetes "$scratch"
cd "$scratch"
start_control_plane
check_api
[[ $check == api ]] || check_pods
