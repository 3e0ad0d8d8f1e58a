/** A file of the site, as `xtask/src/offline.rs` lists it. */
interface SiteFile {
  path: string;
  /** The start of its SHA-256. */
  hash: string;
  /** Its gzipped size, in bytes. */
  download: number;
  /** Whether every visit keeps it. */
  core: boolean;
}

declare const BUILD: { id: string; files: SiteFile[] };
