#!/bin/sh
# qsub, qstat and qdel of a PBS, or with SGE_ROOT of an SGE, that keeps no accounts.
# JOB_FATES has a word for each job in turn: it `runs` at once, is `dropped`, or `waits` for ever.

case ${0##*/} in
qsub)
    echo "$*" >>qsub.log
    number=$(grep -c "" qsub.log)
    for script; do :; done
    set -- $JOB_FATES
    shift $((number - 1))
    if [ "$SGE_ROOT" ]; then export JOB_ID=$number; else export PBS_JOBID=$number.server; fi
    [ "$1" = runs ] && sh "$script" >"job_$number.log" 2>&1
    echo "$JOB_ID$PBS_JOBID"
    ;;
qstat)
    if [ "$JOB_FATES" = waits ]; then
        echo "job_state = Q"
    elif [ "$SGE_ROOT" ]; then
        echo "Following jobs do not exist: $2" >&2
    else
        echo "qstat: $2 Job has finished, use -x or -H to obtain historical job information" >&2
    fi
    ;;
qdel)
    echo "$*" >>qdel.log
    ;;
esac
