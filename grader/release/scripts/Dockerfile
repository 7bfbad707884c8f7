# Any Debian or Ubuntu image with Python 3.10 or later will do: --build-arg BASE=ubuntu:22.04
ARG BASE=gradescope/autograder-base
FROM ${BASE}

COPY . /autograder/source
RUN install -m 755 /autograder/source/run_autograder /autograder/run_autograder \
 && bash /autograder/source/setup.sh \
 && rm -rf /var/lib/apt/lists/*

# No CMD or ENTRYPOINT: Gradescope needs those of its base image.
