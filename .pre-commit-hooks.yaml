- id: launchlint
  name: launchlint
  description: Finds CUDA kernel launches that the GPU will reject or run wrongly.
  entry: tools/hook/launchlint-hook
  language: script
  files: (?i)\.(cu|cuh|hip|cuinl|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|txx|c|cc|cpp|cxx|c\+\+)(\.in)?$
  # launchlint runs its own workers, and reports a shared header once.
  require_serial: true
  # Otherwise a run that passes would not show what is undecided.
  verbose: true

- id: launchlint-fix
  name: launchlint (fix)
  description: The same, and applies the fixes that cannot change results.
  entry: tools/hook/launchlint-hook --fix
  language: script
  files: (?i)\.(cu|cuh|hip|cuinl|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|txx|c|cc|cpp|cxx|c\+\+)(\.in)?$
  require_serial: true
  verbose: true
