package dev.tidemark.control.run;

/** Published when a sync is registered or resumed, so that its job need not wait for the next round. */
record JobWanted() {}
