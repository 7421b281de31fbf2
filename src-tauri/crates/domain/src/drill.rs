//! The failures that Semel can rehearse on demand.

words! {
    /// A scenario that would make another tool post twice.
    Drill {
        DoubleClick = "double-click",
        TwoWorkers = "two-workers",
        LostResponse = "lost-response",
        LateCreation = "late-creation",
        KilledWorker = "killed-worker",
        ChangedId = "changed-id",
        OneNetworkDown = "one-network-down",
        RestoredBackup = "restored-backup",
    }
}
