# shellcheck shell=bash disable=SC2034
# The image on a Docker engine.

image=snakepath:test

build_image() {
  docker build --tag "$image" .
}

image_config() {
  docker image inspect "$image" | jq '.[0].Config'
}

image_bytes() {
  docker image inspect "$image" | jq '.[0].Size'
}

start_container() {
  container=$(docker run --detach --read-only --cap-drop ALL --publish 127.0.0.1::8080 "$image")
  trap 'docker rm --force "$container" >/dev/null; clean_up' EXIT
  port=$(docker port "$container" 8080/tcp | cut -d: -f2)
}

# copy_out PATH DESTINATION
copy_out() {
  docker cp "$container:$1" "$2"
}

run_in_container() {
  docker exec "$container" "$@"
}

# Docker sends SIGTERM, and SIGKILL ten seconds later, which gives status 137.
stop_container() {
  docker stop "$container" >/dev/null
  status=$(docker wait "$container")
}
