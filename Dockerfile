# Any Debian image with cargo, a C linker and a static glibc can build the binary.
# Downloads are cached if its CARGO_HOME is /usr/local/cargo.
ARG BUILDER=rust:1.95-slim-trixie

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# Without --target, +crt-static would also apply to procedural macros, which
# cannot be static. Cargo goes by file times, so without the touch it could
# take the cached binary for that of an older checkout.
RUN --mount=type=cache,id=snakepath,target=/src/target,sharing=locked \
    --mount=type=cache,id=snakepath-registry,target=/usr/local/cargo/registry,sharing=locked \
    target="$(rustc --print host-tuple)" \
    && touch src/lib.rs \
    && RUSTFLAGS="-C target-feature=+crt-static" \
        cargo build --release --locked --features otel --target "$target" \
    && install -m 0555 "target/$target/release/snakepath" /snakepath
# glibc and Rust's standard library come from this image, and so do their notices.
WORKDIR /licenses
RUN cp /src/LICENSE-* /src/deploy/licenses/*.txt . \
    && cp "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" rust-std.html \
    && cp /usr/share/common-licenses/LGPL-2.1 . \
    && ldd --version >glibc-version.txt \
    && cp /usr/share/doc/libc6/copyright glibc.txt \
    && chmod -R a+rX .

FROM scratch
COPY --from=build /licenses /licenses
COPY --from=build /snakepath /snakepath
# A number, because Kubernetes cannot tell whether a name is root's.
USER 65532:65532
# Every address: IPv4 and IPv6, or the one of them that there is.
ENV SNAKEPATH_HOST=::
EXPOSE 8080
# The check reads the environment but not the server's flags, so set another
# port with SNAKEPATH_PORT.
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/snakepath", "healthcheck"]
ENTRYPOINT ["/snakepath"]
