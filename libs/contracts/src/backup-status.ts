/** What `tallyline start` writes of its daily backups, for the gateway to show. It is a file, so a restore leaves it true. */
export interface BackupStatus {
  /** In the name of each backup of this data folder, so that those of another in the same place are never removed. */
  series: string;
  /** The user who sits at the machine. */
  hostId: string;
  folder: string;
  keep: number;
  last?: { at: string; file: string };
  /** Of the latest try. */
  failure?: { at: string; cause: string };
}
