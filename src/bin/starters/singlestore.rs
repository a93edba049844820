headroom::starting_build!(singlestore);
