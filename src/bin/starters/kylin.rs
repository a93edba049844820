headroom::starting_build!(kylin);
