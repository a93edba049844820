headroom::starting_build!(ignite);
