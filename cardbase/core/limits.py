"""Every limit on input. `CARDBASE_MAX_<NAME>` changes one; code reads `settings.LIMITS`."""

from dataclasses import dataclass, fields

from cardbase.core import environment
from rules import Limits


@dataclass(frozen=True)
class SiteLimits(Limits):
    sheet_bytes: int = 100_000_000
    sheet_rows: int = 250_000
    sheet_columns: int = 16_384
    sheet_cells: int = 10_000_000
    sheet_files: int = 20_000
    sheet_depth: int = 20
    upload_bytes: int = 250_000_000
    sheet_address_length: int = 2_000
    cell_length: int = 20_000
    document_bytes: int = 2_000_000
    document_edits: int = 1_000
    kept_versions: int = 100
    grid_cards: int = 200
    image_bytes: int = 25_000_000
    image_pixels: int = 50_000_000
    fetch_seconds: int = 60
    fetch_redirects: int = 5
    zip_entries: int = 50_000
    zip_bytes: int = 2_000_000_000
    deck_image_cards: int = 150
    print_cards: int = 5_000
    print_pixels: int = 5_000_000_000
    print_bytes: int = 2_000_000_000
    waiting_jobs: int = 20
    visitor_jobs: int = 4
    address_jobs: int = 12
    job_cache_bytes: int = 5_000_000_000
    visitor_decks: int = 200
    considering_lines: int = 500
    change_steps: int = 12_000
    kept_line_length: int = 2_000
    kept_line_suggestions: int = 50
    history_bytes: int = 10_000_000
    deck_labels: int = 500
    owned_copies: int = 9_999
    collection_lines: int = 50_000
    collection_bytes: int = 3_000_000
    bulk_changes: int = 20
    kept_events: int = 100
    event_entries: int = 1_000
    entry_lines: int = 200
    entry_bytes: int = 30_000
    event_lines: int = 50_000
    kept_tables: int = 30
    table_moves: int = 2_000
    organiser_lists: int = 500
    organiser_bytes: int = 8_000_000
    organiser_lines: int = 15_000
    organiser_unknown_lines: int = 1_000
    organiser_messages: int = 1_500
    listed_deck_lines: int = 60_000
    face_cache_bytes: int = 500_000_000
    art_cache_bytes: int = 500_000_000
    bucket_cache_bytes: int = 2_000_000_000
    face_workers: int = 8
    faces_drawn_ahead: int = 1_200
    request_bytes: int = 2_100_000_000
    visitor_request_bytes: int = 32_000_000
    requests_per_minute: int = 3_000
    costly_requests_per_minute: int = 120
    sign_in_attempts: int = 10


def read_limits() -> SiteLimits:
    return SiteLimits(
        **{
            limit.name: environment.whole_number(
                f"CARDBASE_MAX_{limit.name.upper()}", getattr(SiteLimits, limit.name)
            )
            for limit in fields(SiteLimits)
        }
    )
