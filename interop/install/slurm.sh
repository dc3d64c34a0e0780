source install/unpack-debs.bash
unpack_debs "$TOOLS/slurm" slurmctld slurmd slurm-client slurm-wlm-basic-plugins munge libmunge2
# Limits are enforced only with accounting, which needs a database.
unpack_debs "$TOOLS/slurm" slurmdbd slurm-wlm-mysql-plugin mariadb-server-core mariadb-client-core libmariadb3
