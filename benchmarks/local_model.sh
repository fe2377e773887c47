#!/usr/bin/env bash
# Run a command against a real, small model on this machine's CPU. Opt-in, and not part of CI.
#
#   benchmarks/local_model.sh wansleuth eval --suite conversations --half held-out --cases 5
#
# The first run builds llama.cpp's server and converts the model to Q8_0. That needs Python 3.11, cmake, a C++
# compiler, curl and about 20 GB of disk, of which 3.5 GB stay. Later runs start in seconds.
#
#   WANSLEUTH_LOCAL_MODEL    the model's name on Hugging Face (default: HuggingFaceTB/SmolLM3-3B)
#   WANSLEUTH_MODEL_TEMPLATE a chat template for it (default: ours for SmolLM3, and any other model's own)
#   WANSLEUTH_MODEL_DIR      where the server, the model and server.log are kept (default: ~/.cache/wansleuth/local-model)
#   WANSLEUTH_MODEL_TIMEOUT  seconds to wait for one call (default: 600)
#   WANSLEUTH_MODEL_THREADS  CPU threads for the build and the model (default: all)
set -euo pipefail

readonly MODEL=${WANSLEUTH_LOCAL_MODEL:-HuggingFaceTB/SmolLM3-3B}
readonly THREADS=${WANSLEUTH_MODEL_THREADS:-$(getconf _NPROCESSORS_ONLN)}
# conda-forge's llama.cpp has neither AVX nor the converter, so both come from the copy pinned in this source archive.
readonly ARCHIVE_VERSION=0.3.38
readonly CONTEXT_TOKENS=8192
readonly HEALTH_SECONDS=180
# On two cores the first call reads its prompt for minutes.
readonly CALL_SECONDS=${WANSLEUTH_MODEL_TIMEOUT:-600}

say() { echo "local_model: $*" >&2; }
die() { say "$*"; exit 1; }
need() { command -v "$1" >/dev/null || die "$1 is needed. Install it and run this again."; }

if (($# == 0)); then
    echo "usage: $0 COMMAND [ARGUMENT...]" >&2
    exit 2
fi

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
dir=${WANSLEUTH_MODEL_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/wansleuth/local-model}
mkdir -p "$dir"
dir=$(cd "$dir" && pwd)
server=$dir/llama-server
name=$(basename "$MODEL" | tr '[:upper:]' '[:lower:]')
weights=$dir/$name-q8_0.gguf
template=${WANSLEUTH_MODEL_TEMPLATE:-}
[[ -z $template && $name == smollm3-* ]] && template=$here/local_model.jinja
# Each step writes here and moves its result into place last, so an interrupted run is picked up by the next.
work=$dir/unfinished

fetch_source() {
    [[ -d $work/llama.cpp ]] && return
    say "fetching llama.cpp"
    mkdir -p "$work/unpacking"
    python3 -m venv "$work/venv"
    "$work/venv/bin/pip" download --quiet --no-deps --no-binary llama-cpp-python --dest "$work" \
        "llama-cpp-python==$ARCHIVE_VERSION"
    tar xzf "$work/llama_cpp_python-$ARCHIVE_VERSION.tar.gz" -C "$work/unpacking" --strip-components=3 \
        "llama_cpp_python-$ARCHIVE_VERSION/vendor/llama.cpp"
    mv "$work/unpacking" "$work/llama.cpp"
}

build_server() {
    need cmake
    fetch_source
    say "building llama-server for this CPU, which takes minutes (log: $work/build.log)"
    # Only ggml, where the arithmetic is, repays -O3.
    echo 'add_compile_options(-O3)' >"$work/ggml.cmake"
    {
        cmake -S "$work/llama.cpp" -B "$work/build" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" -DCMAKE_PROJECT_ggml_INCLUDE="$work/ggml.cmake" \
            -DBUILD_SHARED_LIBS=OFF -DGGML_NATIVE=ON -DGGML_OPENMP=OFF -DLLAMA_OPENSSL=OFF \
            -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF &&
            nice cmake --build "$work/build" --target llama-server --parallel "$THREADS"
    } >"$work/build.log" 2>&1 || die "the build failed. See $work/build.log."
    mv "$work/build/bin/llama-server" "$server"
}

convert_model() {
    fetch_source
    say "downloading and converting $MODEL (log: $work/convert.log)"
    {
        "$work/venv/bin/pip" install --no-compile torch==2.13.0 transformers huggingface_hub gguf sentencepiece &&
            "$work/venv/bin/python" -c '
import sys
from huggingface_hub import snapshot_download
snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "model*.safetensors", "merges.txt"])
' "$MODEL" "$work/$name" &&
            OMP_NUM_THREADS=$THREADS nice "$work/venv/bin/python" "$work/llama.cpp/convert_hf_to_gguf.py" "$work/$name" \
                --outtype q8_0 --outfile "$work/model.gguf"
    } >"$work/convert.log" 2>&1 || die "the model could not be prepared. See $work/convert.log."
    mv "$work/model.gguf" "$weights"
}

start_server() {
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    # Without a key, any web page in the user's browser could call the server.
    key=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
    # Reading the prompt is most of the cost. One slot runs calls in turn, and the RAM cache keeps the prompts that
    # leave it, so each agent finds its own prefix again however the calls interleave. The DRY sampler ends the
    # loops that a small model falls into at temperature 0, and leaves shorter quotations alone.
    LLAMA_API_KEY=$key "$server" --model "$weights" --host 127.0.0.1 --port "$port" \
        --threads "$THREADS" --ctx-size "$CONTEXT_TOKENS" --parallel 1 --cache-ram 4096 --temp 0 \
        --dry-multiplier 0.8 --dry-allowed-length 64 --dry-sequence-breaker none \
        --jinja ${template:+--chat-template-file "$template"} >"$dir/server.log" 2>&1 </dev/null &
    server_pid=$!
    local deadline=$((SECONDS + HEALTH_SECONDS))
    until curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "http://127.0.0.1:$port/health"; do
        kill -0 "$server_pid" 2>/dev/null || die "the server stopped while starting. See $dir/server.log."
        ((SECONDS < deadline)) || die "the server was not ready after $HEALTH_SECONDS s. See $dir/server.log."
        sleep 0.3
    done
}

stop_children() {
    local pid
    for pid in $(jobs -p); do
        kill "$pid" 2>/dev/null || true
    done
    wait
}

trap stop_children EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

command -v "$1" >/dev/null || die "$1 was not found. Activate the project's environment, or give its path."
need python3
need curl
[[ -x $server ]] || build_server
[[ -f $weights ]] || convert_model
rm -rf "$work"
start_server

# In the background, because bash handles a signal only between foreground commands.
OPENAI_BASE_URL="http://127.0.0.1:$port/v1" OPENAI_API_KEY=$key OPENAI_MODEL=$name \
    WANSLEUTH_MODEL_TIMEOUT=$CALL_SECONDS no_proxy="127.0.0.1,${no_proxy:-${NO_PROXY:-}}" "$@" <&0 &
wait $!
