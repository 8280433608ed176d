# Install with `pre-commit install`. The tools are those of the active environment, as in CI.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        files: ^(src|examples/gallery)/.*\.py$
        pass_filenames: false
      - id: imports
        name: import contracts
        entry: lint-imports
        language: system
        files: ^src/.*\.py$
        pass_filenames: false
      - id: docstrings
        name: public docstrings
        entry: python -m tests.docstrings
        language: system
        files: ^src/.*\.py$
        pass_filenames: false
