headroom::starting_build!(drill);
