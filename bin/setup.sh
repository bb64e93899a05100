# Sourced by ./play and ./run-tests: gets uv and, on Linux, the system libraries.

# need PACKAGE:CHECK...  A check is a shared library (lib...), a path, or a command.
need() {
  [ "$(uname)" = Linux ] || return 0
  missing=""
  for pair in "$@"; do
    case ${pair#*:} in
      lib*) PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep -q "${pair#*:}" ;;
      /*) ls ${pair#*:} >/dev/null 2>&1 ;;
      *) command -v "${pair#*:}" >/dev/null ;;
    esac || missing="$missing ${pair%%:*}"
  done
  [ -n "$missing" ] || return 0
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  echo "Installing system packages:$missing" >&2
  if command -v apt-get >/dev/null; then
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
  else
    missing=$(echo "$missing" | sed 's/libportaudio2/portaudio/; s/libatomic1/libatomic/')
    if command -v dnf >/dev/null; then
      $sudo dnf install -y $missing >&2
    elif command -v pacman >/dev/null; then
      $sudo pacman -S --needed --noconfirm $missing >&2
    else
      echo "No apt-get, dnf or pacman here. Install these yourself:$missing" >&2
      return 1
    fi
  fi
}

# Puts uv on the path, from a private folder of this checkout if the system has none.
need_uv() {
  PATH="$PATH:$root/.uv/bin"
  uv --version >/dev/null 2>&1 && return 0
  echo "Installing uv in $root/.uv" >&2
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install -q --target "$root/.uv" uv >&2
  else
    need python3-pip:pip3 && python3 -m pip install -q --target "$root/.uv" uv >&2
  fi
}
