//! A simulated news site and simulated networks, with faults.
