/** Files by what the host does with them. A place that ends in `/` is a folder, and covers the text beneath it. */
export interface Places {
  replaces?: string[];
  adds?: string[];
  onDemand?: string[];
}

/** A program that loads prompts by their place. Its own places count at any depth. */
export interface Host extends Places {
  name: string;
  /** A plugin or workspace, whose places count from its own folder. */
  bundle?: Places & {
    /** A file that makes a folder one. */
    marker?: string;
    /** A keyword that makes a package one. */
    keyword?: string;
    /** The folders whose modules the host runs. */
    entries?: string[];
  };
}
