# podman build --tag inkling .     (or: docker build --file Containerfile --tag inkling .)
FROM mambaorg/micromamba:2.0.1

COPY --chown=$MAMBA_USER:$MAMBA_USER . /tmp/inkling
RUN micromamba install --yes --name base --file /tmp/inkling/environment.yml && micromamba clean --all --yes

ARG MAMBA_DOCKERFILE_ACTIVATE=1
RUN cmake -S /tmp/inkling -B /tmp/build -G Ninja -DCMAKE_BUILD_TYPE=Release && \
    cmake --build /tmp/build --target inkling && \
    cmake --install /tmp/build --prefix "$MAMBA_ROOT_PREFIX" --component program && \
    rm -rf /tmp/build

WORKDIR /data
ENTRYPOINT ["/usr/local/bin/_entrypoint.sh", "inkling"]
