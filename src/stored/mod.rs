//! What exists only to open the saves, links and drafts of earlier releases.
