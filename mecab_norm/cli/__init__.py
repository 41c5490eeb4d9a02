"""The `mecab-norm` command."""

import sys
from collections.abc import Sequence
from contextlib import closing

from .converter import Converter
from .dictionary import describe, open_tagger
from .files import input_size, open_output, read_blocks
from .options import Options, parse_options
from .stats import Stats
from .terminal import progress_bar, report

__all__ = ["main"]

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141  # The last two are what a shell reports for those signals.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        _run(parse_options(argv))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        report(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _FAILED
    except (MemoryError, RuntimeError, ValueError) as error:
        report("out of memory" if isinstance(error, MemoryError) else str(error))
        return _FAILED
    return 0


def _run(options: Options) -> None:
    # Whatever can be checked is checked before the output file is emptied.
    tagger = open_tagger(options)
    converter = Converter(options, tagger)
    dictionaries = tagger.dictionary_info
    if options.dictionary_info:
        print(describe(dictionaries), end="")
        return
    size = input_size(options.files)
    for warning in converter.warnings:
        report(warning)

    blocks = read_blocks(options.files, options.encoding, options.errors)
    if options.jobs > 1:
        from .workers import convert_in_workers

        results = convert_in_workers(blocks, options, tagger)
    else:
        results = (converter.convert(block) for block in blocks)

    stats = Stats()
    with (
        open_output(options, [info["filename"] for info in dictionaries]) as write,
        progress_bar(options, size) as advance,
        closing(results),
    ):
        for result in results:
            write(result.output)
            if result.failure:
                raise ValueError(result.failure)
            stats.merge(result.stats)
            advance(result.size)
    if options.stats:
        print(stats, file=sys.stderr)
