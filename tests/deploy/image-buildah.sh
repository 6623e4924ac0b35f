# shellcheck shell=bash disable=SC2154
# The image without a container engine or a registry: buildah builds it with
# this machine's toolchain, and bubblewrap runs it as its configuration says.

store() {
  buildah --root "$scratch/store" --runroot "$scratch/run" --storage-driver vfs "$@"
}

# An empty image, into which build_image mounts the compiler and the linker.
make_builder() {
  local skeleton=$scratch/skeleton container name
  mkdir -p "$skeleton"/{tmp,usr/local/cargo}
  for name in bin lib lib64; do ln -s "usr/$name" "$skeleton/$name"; done
  container=$(store from scratch)
  store copy --quiet "$container" "$skeleton" /
  store config --env PATH=/rust/bin:/usr/bin --env CARGO_HOME=/usr/local/cargo \
    --env CARGO_NET_OFFLINE=true "$container"
  store commit --quiet --rm "$container" builder >/dev/null
}

# with_toolchain ARGUMENT...: `buildah build`, offline.
with_toolchain() {
  local path volumes=(--volume "$(rustc --print sysroot):/rust:ro")
  for path in /usr/{bin,lib,lib64,libexec,share/doc,share/common-licenses} /etc/alternatives; do
    if [[ -d $path ]]; then volumes+=(--volume "$path:$path:ro"); fi
  done
  store build --isolation chroot --pull-never "${volumes[@]}" "$@"
}

# The build gets its crates from this cache alone, so it fails unless it mounts it.
fill_registry_cache() {
  cargo fetch --locked --quiet
  mkdir "$scratch/fill"
  cat >"$scratch/fill/Dockerfile" <<'END'
FROM localhost/builder
RUN --mount=type=cache,id=snakepath-registry,target=/to cp -ru /from/index /from/cache /to
END
  with_toolchain --quiet --volume "${CARGO_HOME:-$HOME/.cargo}/registry:/from:ro" \
    "$scratch/fill" >/dev/null
}

build_image() {
  make_builder
  fill_registry_cache
  # Only the Docker format has a HEALTHCHECK.
  with_toolchain --format docker --build-arg BUILDER=localhost/builder \
    --tag snakepath --output "type=local,dest=$scratch/root" .
}

image_config() {
  store inspect --type image snakepath | jq .Docker.config
}

image_bytes() {
  du --summarize --bytes "$scratch/root" | cut -f1
}

# copy_out PATH DESTINATION
copy_out() {
  cp -R "$scratch/root$1" "$2"
}

# sandbox PORT ARGUMENT...: becomes bubblewrap, with the image's files, user and
# environment. It shares this machine's network, so it keeps to loopback.
sandbox() {
  local user variables
  user=$(setting .User)
  mapfile -t variables < <(setting '.Env[] | capture("(?<name>[^=]*)=(?<value>.*)") | "--setenv", .[]')
  exec bwrap --ro-bind "$scratch/root" / --unshare-user --uid "${user%:*}" --gid "${user#*:}" \
    --unshare-pid --as-pid-1 --die-with-parent --clearenv "${variables[@]}" \
    --setenv SNAKEPATH_HOST 127.0.0.1 --setenv SNAKEPATH_PORT "$@"
}

start_container() {
  local command
  mapfile -t command < <(setting '.Entrypoint[], .Cmd[]?')
  sandbox 0 --info-fd 3 "${command[@]}" >"$scratch/log" 3>"$scratch/info" &
  wrapper=$!
  port=$(logged_port "$scratch/log")
}

run_in_container() {
  (sandbox "$port" "$@")
}

stop_container() {
  kill -TERM "$(jq '."child-pid"' "$scratch/info")"
  await "the server to stop" test ! -e "/proc/$wrapper"
  status=0
  # shellcheck disable=SC2034
  wait "$wrapper" || status=$?
}
